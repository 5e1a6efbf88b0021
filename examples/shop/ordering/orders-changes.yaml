kind: Channel
name: shop.orders.changes
owner: checkout
domain: ordering
description: What happens to an order after it is placed, in order.
broker: core-kafka
events:
  - com.example.shop.order.confirmed
  - com.example.shop.order.redirected
  - com.example.shop.order.cancelled
  - com.example.shop.order.completed
key: "{order_id}"
subjectNaming: record
partitions:
  count: 12
  reason: As many as shop.orders.placed, so that the two can be joined by key.
replication: { factor: 3, minInSync: 2 }
retention: 30d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [checkout, fulfilment]
encryptedFields:
  - deliver_to.recipient
  - deliver_to.street
  - deliver_to.postcode
  - deliver_to.city
  - deliver_to.country
---
kind: Event
name: com.example.shop.order.confirmed
owner: checkout
domain: ordering
description: Payment and stock are both secured, so the order can be picked.
source: /shop/order-service
subject: "{order_id}"
schema: com.example.shop.ordering.OrderConfirmed
---
kind: Schema
name: com.example.shop.ordering.OrderConfirmed
owner: checkout
file: schemas/order-confirmed.avsc
compatibility: BACKWARD
tags:
  deliver_to.recipient: [pii]
  deliver_to.street: [pii]
  deliver_to.postcode: [pii]
  deliver_to.city: [pii]
  deliver_to.country: [pii]
history:
  - schemas/history/order-confirmed.v1.avsc
---
kind: Event
name: com.example.shop.order.redirected
owner: checkout
domain: ordering
description: The customer has changed where an order goes before it was packed.
source: /shop/order-service
subject: "{order_id}"
schema: com.example.shop.ordering.OrderRedirected
---
kind: Schema
name: com.example.shop.ordering.OrderRedirected
owner: checkout
file: schemas/order-redirected.avsc
compatibility: BACKWARD
tags:
  deliver_to.recipient: [pii]
  deliver_to.street: [pii]
  deliver_to.postcode: [pii]
  deliver_to.city: [pii]
  deliver_to.country: [pii]
---
kind: Event
name: com.example.shop.order.cancelled
owner: checkout
domain: ordering
description: An order will not be delivered.
source: /shop/order-service
subject: "{order_id}"
schema: com.example.shop.ordering.OrderCancelled
---
kind: Schema
name: com.example.shop.ordering.OrderCancelled
owner: checkout
file: schemas/order-cancelled.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.order.completed
owner: checkout
domain: ordering
description: Everything was delivered, and the time for returns has passed.
source: /shop/order-service
subject: "{order_id}"
schema: com.example.shop.ordering.OrderCompleted
---
kind: Schema
name: com.example.shop.ordering.OrderCompleted
owner: checkout
file: schemas/order-completed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.orders.changes.dlq
owner: checkout
domain: ordering
description: Records of shop.orders.changes that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.orders.changes
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [checkout, fulfilment]
encryptedFields:
  - deliver_to.recipient
  - deliver_to.street
  - deliver_to.postcode
  - deliver_to.city
  - deliver_to.country
