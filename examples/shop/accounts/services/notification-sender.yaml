kind: Service
name: notification-sender
owner: customers
domain: accounts
zone: core
description: Writes to customers by email, SMS and push.
produces:
  - channel: shop.notifications
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: evseal-runtime
consumes:
  - channel: shop.orders.placed
    group: notification-sender
    fields: [order_id, customer.email, lines, total_cents, currency]
    sinks: [{ name: outbox, idempotent: true }]
    lagAlert: { above: 5000, notify: customers }
    offsetReset: { policy: earliest, allowed: [customers] }
    deadLetter:
      channel: shop.orders.placed.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: customers }
      replay:
        runbook: https://wiki.example.com/runbooks/notification-sender/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
  - channel: shop.customers
    group: notification-sender
    sinks: [{ name: recipients-db, idempotent: true }]
    lagAlert: { above: 5000, notify: customers }
    offsetReset: { policy: earliest, allowed: [customers] }
    deadLetter:
      channel: shop.customers.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: customers }
      replay:
        runbook: https://wiki.example.com/runbooks/notification-sender/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.shipments
    group: notification-sender
    sinks: [{ name: outbox, idempotent: true }]
    lagAlert: { above: 5000, notify: customers }
    offsetReset: { policy: earliest, allowed: [customers] }
    deadLetter:
      channel: shop.shipments.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: customers }
      replay:
        runbook: https://wiki.example.com/runbooks/notification-sender/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.baskets
    events: [com.example.shop.basket.abandoned]
    group: notification-sender
    sinks: [{ name: outbox, idempotent: true }]
    lagAlert: { above: 5000, notify: customers }
    offsetReset: { policy: earliest, allowed: [customers] }
    deadLetter:
      channel: shop.baskets.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: customers }
      replay:
        runbook: https://wiki.example.com/runbooks/notification-sender/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
