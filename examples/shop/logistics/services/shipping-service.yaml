kind: Service
name: shipping-service
owner: fulfilment
domain: logistics
zone: core
description: Books carriers, and follows parcels.
produces:
  - channel: shop.shipments
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.orders.changes
    events: [com.example.shop.order.confirmed, com.example.shop.order.redirected]
    group: shipping-service
    fields: [order_id, deliver_to]
    sinks: [{ name: shipments-db, idempotent: true }]
    lagAlert: { above: 5000, notify: fulfilment }
    offsetReset: { policy: earliest, allowed: [fulfilment] }
    deadLetter:
      channel: shop.orders.changes.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: fulfilment }
      replay:
        runbook: https://wiki.example.com/runbooks/shipping-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.carriers.pickups
