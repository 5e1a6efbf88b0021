kind: Channel
name: shop.fraud.verdicts
owner: payments
domain: billing
description: A verdict on each new order.
broker: core-kafka
events: [com.example.shop.fraud.assessed]
key: "{order_id}"
subjectNaming: topic
partitions:
  count: 12
  reason: As many as shop.orders.placed, so that the two can be joined by key.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [payments, checkout]
---
kind: Event
name: com.example.shop.fraud.assessed
owner: payments
domain: billing
description: An order has been scored for fraud.
source: /shop/fraud-scoring
subject: "{order_id}"
schema: shop.fraud.verdicts-value
---
kind: Schema
name: shop.fraud.verdicts-value
owner: payments
file: schemas/fraud-assessed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.fraud.verdicts.dlq
owner: payments
domain: billing
description: Records of shop.fraud.verdicts that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.fraud.verdicts
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [payments, checkout]
