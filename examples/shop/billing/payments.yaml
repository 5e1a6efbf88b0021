kind: Channel
name: shop.payments
owner: payments
domain: billing
description: The payment attempts of each order, in order.
broker: core-kafka
events:
  - com.example.shop.payment.authorised
  - com.example.shop.payment.captured
  - com.example.shop.payment.declined
key: "{order_id}"
subjectNaming: record
partitions:
  count: 12
  reason: As many as shop.orders.placed, so that the two can be joined by key.
replication: { factor: 3, minInSync: 2 }
retention: 90d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [payments, checkout]
encryptedFields: [card_last_four]
---
kind: Event
name: com.example.shop.payment.authorised
owner: payments
domain: billing
description: The customer's bank has reserved the money.
source: /shop/payment-gateway
subject: "{order_id}"
schema: com.example.shop.billing.PaymentAuthorised
---
kind: Schema
name: com.example.shop.billing.PaymentAuthorised
owner: payments
file: schemas/payment-authorised.avsc
compatibility: FULL_TRANSITIVE
tags:
  card_last_four: [pii]
history:
  - schemas/history/payment-authorised.v1.avsc
  - schemas/history/payment-authorised.v2.avsc
---
kind: Event
name: com.example.shop.payment.captured
owner: payments
domain: billing
description: The reserved money was taken, which happens when the first parcel leaves.
source: /shop/payment-gateway
subject: "{order_id}"
schema: com.example.shop.billing.PaymentCaptured
---
kind: Schema
name: com.example.shop.billing.PaymentCaptured
owner: payments
file: schemas/payment-captured.avsc
compatibility: FULL_TRANSITIVE
---
kind: Event
name: com.example.shop.payment.declined
owner: payments
domain: billing
description: The bank has refused a payment. The customer may try again.
source: /shop/payment-gateway
subject: "{order_id}"
schema: com.example.shop.billing.PaymentDeclined
---
kind: Schema
name: com.example.shop.billing.PaymentDeclined
owner: payments
file: schemas/payment-declined.avsc
compatibility: FULL_TRANSITIVE
---
kind: Channel
name: shop.payments.dlq
owner: payments
domain: billing
description: Records of shop.payments that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.payments
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [payments, checkout]
encryptedFields: [card_last_four]
