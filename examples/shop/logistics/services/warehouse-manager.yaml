kind: Service
name: warehouse-manager
owner: fulfilment
domain: logistics
zone: core
description: Reserves, picks and counts stock.
produces:
  - channel: shop.stock.movements
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.stock.levels
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.returns
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.carriers.pickups
    validation: evseal-runtime
consumes:
  - channel: shop.orders.placed
    group: warehouse-manager
    fields: [order_id, lines.sku, lines.quantity]
    sinks: [{ name: warehouse-db, idempotent: true }]
    lagAlert: { above: 5000, notify: fulfilment }
    offsetReset: { policy: earliest, allowed: [fulfilment] }
    deadLetter:
      channel: shop.orders.placed.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: fulfilment }
      replay:
        runbook: https://wiki.example.com/runbooks/warehouse-manager/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
  - channel: shop.orders.changes
    group: warehouse-manager
    sinks: [{ name: warehouse-db, idempotent: true }]
    lagAlert: { above: 5000, notify: fulfilment }
    offsetReset: { policy: earliest, allowed: [fulfilment] }
    deadLetter:
      channel: shop.orders.changes.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: fulfilment }
      replay:
        runbook: https://wiki.example.com/runbooks/warehouse-manager/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.warehouse.devices
