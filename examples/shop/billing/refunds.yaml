kind: Channel
name: shop.refunds
owner: payments
domain: billing
description: Money on its way back to customers.
broker: core-kafka
events: [com.example.shop.refund.requested, com.example.shop.refund.paid]
key: "{refund_id}"
subjectNaming: record
partitions:
  count: 3
  reason: Refunds peak at 20 a second. Three partitions leave room for a restart.
replication: { factor: 3, minInSync: 2 }
retention: 90d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [payments]
---
kind: Event
name: com.example.shop.refund.requested
owner: payments
domain: billing
description: The shop owes a customer money.
source: /shop/payment-gateway
subject: "{refund_id}"
schema: com.example.shop.billing.RefundRequested
---
kind: Schema
name: com.example.shop.billing.RefundRequested
owner: payments
file: schemas/refund-requested.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.refund.paid
owner: payments
domain: billing
description: A refund has reached the customer's bank.
source: /shop/payment-gateway
subject: "{refund_id}"
schema: com.example.shop.billing.RefundPaid
---
kind: Schema
name: com.example.shop.billing.RefundPaid
owner: payments
file: schemas/refund-paid.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.refunds.dlq
owner: payments
domain: billing
description: Records of shop.refunds that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.refunds
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [payments]
