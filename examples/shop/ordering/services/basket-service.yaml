kind: Service
name: basket-service
owner: checkout
domain: ordering
zone: core
description: Keeps baskets, and prices them as they change.
produces:
  - channel: shop.baskets
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
consumes:
  - channel: shop.prices
    group: basket-service
    sinks: [{ name: price-cache, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.prices.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/basket-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.stock.levels
    group: basket-service
    fields: [sku, available]
    sinks: [{ name: availability-cache, idempotent: true }]
    lagAlert: { above: 5000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: shop.stock.levels.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: checkout }
      replay:
        runbook: https://wiki.example.com/runbooks/basket-service/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
