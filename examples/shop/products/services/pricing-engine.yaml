kind: Service
name: pricing-engine
owner: merchandising
domain: products
zone: core
description: Sets prices from costs, stock and campaigns.
produces:
  - channel: shop.prices
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.stock.levels
    group: pricing-engine
    sinks: [{ name: pricing-db, idempotent: true }]
    lagAlert: { above: 5000, notify: merchandising }
    offsetReset: { policy: earliest, allowed: [merchandising] }
    deadLetter:
      channel: shop.stock.levels.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: merchandising }
      replay:
        runbook: https://wiki.example.com/runbooks/pricing-engine/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
