kind: Service
name: account-service
owner: customers
domain: accounts
zone: core
description: Keeps accounts and their consent.
produces:
  - channel: shop.customers
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.notifications
    events: [com.example.shop.notification.bounced]
    group: account-service
    sinks: [{ name: accounts-db, idempotent: true }]
    lagAlert: { above: 5000, notify: customers }
    offsetReset: { policy: earliest, allowed: [customers] }
    deadLetter:
      channel: shop.notifications.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: customers }
      replay:
        runbook: https://wiki.example.com/runbooks/account-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
