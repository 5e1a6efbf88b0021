kind: Service
name: lakehouse-loader
owner: insights
domain: analytics
zone: analytics
description: Copies events into tables for analysts.
consumes:
  - channel: shop.orders.placed
    group: lakehouse-loader
    fields: [order_id, lines, total_cents, currency, coupon_code, placed_at]
    sinks: [{ name: lakehouse, idempotent: true }]
    lagAlert: { above: 500000, notify: insights }
    offsetReset: { policy: earliest, allowed: [insights] }
    deadLetter:
      channel: shop.orders.placed.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 100, notify: insights }
      replay:
        runbook: https://wiki.example.com/runbooks/lakehouse-loader/replay
        dedupeKey: order_id
        reclassify: true
        reconcile: true
  - channel: shop.invoices
    group: lakehouse-loader
    sinks: [{ name: lakehouse, idempotent: true }]
    lagAlert: { above: 500000, notify: insights }
    offsetReset: { policy: earliest, allowed: [insights] }
    deadLetter:
      channel: shop.invoices.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 100, notify: insights }
      replay:
        runbook: https://wiki.example.com/runbooks/lakehouse-loader/replay
        dedupeKey: invoice_number
        reclassify: true
        reconcile: true
  - channel: shop.storefront.views
    group: lakehouse-loader
    sinks: [{ name: lakehouse, idempotent: true }]
    lagAlert: { above: 500000, notify: insights }
    offsetReset: { policy: earliest, allowed: [insights] }
    deadLetter:
      channel: shop.storefront.views.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 100, notify: insights }
      replay:
        runbook: https://wiki.example.com/runbooks/lakehouse-loader/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
  - channel: shop.storefront.searches
    group: lakehouse-loader
    sinks: [{ name: lakehouse, idempotent: true }]
    lagAlert: { above: 500000, notify: insights }
    offsetReset: { policy: earliest, allowed: [insights] }
    deadLetter:
      channel: shop.storefront.searches.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 100, notify: insights }
      replay:
        runbook: https://wiki.example.com/runbooks/lakehouse-loader/replay
        dedupeKey: ce_id
        reclassify: true
        reconcile: true
