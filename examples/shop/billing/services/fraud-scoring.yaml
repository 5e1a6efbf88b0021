kind: Service
name: fraud-scoring
owner: payments
domain: billing
zone: core
description: Scores each new order before it is picked.
produces:
  - channel: shop.fraud.verdicts
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.orders.placed
    group: fraud-scoring
    fields: [order_id, customer.email, total_cents, coupon_code]
    sinks: [{ name: feature-store, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.orders.placed.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/fraud-scoring/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
