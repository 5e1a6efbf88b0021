kind: Service
name: search-indexer
owner: merchandising
domain: products
zone: core
description: Keeps the storefront's search index current.
consumes:
  - channel: shop.products
    group: search-indexer
    sinks: [{ name: search-index, idempotent: true }]
    lagAlert: { above: 5000, notify: merchandising }
    offsetReset: { policy: earliest, allowed: [merchandising] }
    deadLetter:
      channel: shop.products.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: merchandising }
      replay:
        runbook: https://wiki.example.com/runbooks/search-indexer/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.prices
    group: search-indexer
    fields: [sku, price]
    sinks: [{ name: search-index, idempotent: true }]
    lagAlert: { above: 5000, notify: merchandising }
    offsetReset: { policy: earliest, allowed: [merchandising] }
  - channel: shop.reviews
    group: search-indexer
    fields: [sku, rating]
    sinks: [{ name: search-index, idempotent: true }]
    lagAlert: { above: 5000, notify: merchandising }
    offsetReset: { policy: earliest, allowed: [merchandising] }
    deadLetter:
      channel: shop.reviews.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: merchandising }
      replay:
        runbook: https://wiki.example.com/runbooks/search-indexer/replay
        dedupeKey: review_id
        reclassify: true
        reconcile: true
  - channel: shop.storefront.searches
    group: search-indexer
    fields: [query, clicked_sku]
    sinks: [{ name: ranking-signals, idempotent: true }]
    lagAlert: { above: 5000, notify: merchandising }
    offsetReset: { policy: earliest, allowed: [merchandising] }
    deadLetter:
      channel: shop.storefront.searches.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 5, notify: merchandising }
      replay:
        runbook: https://wiki.example.com/runbooks/search-indexer/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
