kind: Channel
name: shop.invoices
owner: payments
domain: billing
description: The tax documents that the shop issues.
broker: core-kafka
events: [com.example.shop.invoice.issued]
key: "{invoice_number}"
subjectNaming: topic
partitions:
  count: 3
  reason: Invoices are issued in batches of at most 200 a second.
replication: { factor: 3, minInSync: 2 }
retention: 1y
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [payments, insights]
encryptedFields: [invoice_number, tax_cents]
---
kind: Event
name: com.example.shop.invoice.issued
owner: payments
domain: billing
description: An invoice has been numbered and can no longer change.
source: /shop/bookkeeping
subject: "{invoice_number}"
schema: shop.invoices-value
---
kind: Schema
name: shop.invoices-value
owner: payments
file: schemas/invoice-issued.avsc
compatibility: FULL_TRANSITIVE
tags:
  invoice_number: [compliance]
  tax_cents: [compliance]
---
kind: Channel
name: shop.invoices.dlq
owner: payments
domain: billing
description: Records of shop.invoices that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.invoices
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [payments, insights]
encryptedFields: [invoice_number, tax_cents]
