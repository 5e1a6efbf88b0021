kind: Channel
name: shop.baskets
owner: checkout
domain: ordering
description: What happens to each basket, in order.
broker: core-kafka
events:
  - com.example.shop.basket.item-added
  - com.example.shop.basket.item-removed
  - com.example.shop.basket.abandoned
key: "{basket_id}"
subjectNaming: record
partitions:
  count: 12
  reason: Peak is 3,000 changes a second, and one consumer handles 400.
replication: { factor: 3, minInSync: 2 }
retention: 3d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [checkout, customers]
encryptedFields: [customer_id]
---
kind: Event
name: com.example.shop.basket.item-added
owner: checkout
domain: ordering
description: A customer has put a product in a basket.
source: /shop/basket-service
subject: "{basket_id}"
schema: com.example.shop.ordering.BasketItemAdded
---
kind: Schema
name: com.example.shop.ordering.BasketItemAdded
owner: checkout
file: schemas/basket-item-added.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.basket.item-removed
owner: checkout
domain: ordering
description: A customer has taken a product out of a basket.
source: /shop/basket-service
subject: "{basket_id}"
schema: com.example.shop.ordering.BasketItemRemoved
---
kind: Schema
name: com.example.shop.ordering.BasketItemRemoved
owner: checkout
file: schemas/basket-item-removed.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.basket.abandoned
owner: checkout
domain: ordering
description: A basket with items in it has not been touched for a day.
source: /shop/basket-service
subject: "{basket_id}"
schema: com.example.shop.ordering.BasketAbandoned
---
kind: Schema
name: com.example.shop.ordering.BasketAbandoned
owner: checkout
file: schemas/basket-abandoned.avsc
compatibility: BACKWARD
tags:
  customer_id: [pii]
---
kind: Channel
name: shop.baskets.dlq
owner: checkout
domain: ordering
description: Records of shop.baskets that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.baskets
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [checkout, customers]
encryptedFields: [customer_id]
