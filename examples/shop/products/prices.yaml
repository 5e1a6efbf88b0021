kind: Channel
name: shop.prices
owner: merchandising
domain: products
description: The latest price of each product.
broker: core-kafka
events: [com.example.shop.price.changed]
key: "{sku}"
subjectNaming: topic
partitions:
  count: 6
  reason: The nightly repricing writes 1,500 prices a second.
replication: { factor: 3, minInSync: 2 }
retention: forever
cleanup: compact
replay: A new consumer reads from the start to build its own copy.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [merchandising, checkout]
---
kind: Event
name: com.example.shop.price.changed
owner: merchandising
domain: products
description: A product has a new price.
source: /shop/pricing-engine
subject: "{sku}"
schema: shop.prices-value
role: reference
---
kind: Schema
name: shop.prices-value
owner: merchandising
file: schemas/price-changed.proto
compatibility: BACKWARD
---
kind: Channel
name: shop.prices.dlq
owner: merchandising
domain: products
description: Records of shop.prices that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.prices
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [merchandising, checkout]
---
kind: Schema
name: com.example.shop.products.Money
owner: merchandising
description: Shared by the schemas that import money.proto.
file: schemas/money.proto
compatibility: FULL_TRANSITIVE
