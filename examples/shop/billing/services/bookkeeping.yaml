kind: Service
name: bookkeeping
owner: payments
domain: billing
zone: core
description: Keeps the accounts, and issues invoices.
produces:
  - channel: shop.invoices
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.payments
    events: [com.example.shop.payment.captured]
    group: bookkeeping
    sinks: [{ name: general-ledger, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.payments.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/bookkeeping/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.refunds
    group: bookkeeping
    sinks: [{ name: general-ledger, idempotent: true }]
    lagAlert: { above: 5000, notify: payments }
    offsetReset: { policy: earliest, allowed: [payments] }
    deadLetter:
      channel: shop.refunds.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: payments }
      replay:
        runbook: https://wiki.example.com/runbooks/bookkeeping/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
