kind: Service
name: payment-gateway
owner: payments
domain: billing
zone: core
description: Talks to the payment providers.
produces:
  - channel: shop.payments
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.refunds
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.orders.placed
    group: payment-gateway
    fields: [order_id, total_cents, currency]
    sinks: [{ name: payments-db, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.orders.placed.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/payment-gateway/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
  - channel: shop.shipments
    events: [com.example.shop.shipment.dispatched]
    group: payment-gateway
    fields: [order_id]
    sinks: [{ name: payments-db, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.shipments.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/payment-gateway/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.returns
    events: [com.example.shop.return.inspected]
    group: payment-gateway
    sinks: [{ name: payments-db, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.returns.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/payment-gateway/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
