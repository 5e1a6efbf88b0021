kind: Service
name: order-service
owner: checkout
domain: ordering
zone: core
description: Turns baskets into orders, and follows each one to its end.
produces:
  - channel: shop.orders.placed
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.orders.changes
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.payments
    events: [com.example.shop.payment.authorised, com.example.shop.payment.declined]
    group: order-service
    sinks: [{ name: orders-db, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.payments.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/order-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.fraud.verdicts
    group: order-service
    fields: [order_id, verdict]
    sinks: [{ name: orders-db, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.fraud.verdicts.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/order-service/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
  - channel: shop.stock.movements
    events: [com.example.shop.stock.reserved]
    group: order-service
    sinks: [{ name: orders-db, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.stock.movements.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/order-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.shipments
    events: [com.example.shop.shipment.delivered]
    group: order-service
    fields: [order_id, delivered_at]
    sinks: [{ name: orders-db, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.shipments.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/order-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
