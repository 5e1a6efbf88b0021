kind: Channel
name: shop.stock.levels
owner: fulfilment
domain: logistics
description: The latest stock level of each product.
broker: core-kafka
events: [com.example.shop.stock.level-changed]
key: "{sku}"
subjectNaming: topic
partitions:
  count: 6
  reason: A new consumer reads all 400,000 products in under a minute.
replication: { factor: 3, minInSync: 1 }
retention: forever
cleanup: compact
replay: A new consumer reads from the start to build its own copy.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [fulfilment, checkout, merchandising]
---
kind: Event
name: com.example.shop.stock.level-changed
owner: fulfilment
domain: logistics
description: How much of a product can be sold, over all warehouses.
source: /shop/warehouse-manager
subject: "{sku}"
schema: shop.stock.levels-value
role: reference
---
kind: Schema
name: shop.stock.levels-value
owner: fulfilment
file: schemas/stock-level-changed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.stock.levels.dlq
owner: fulfilment
domain: logistics
description: Records of shop.stock.levels that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.stock.levels
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [fulfilment, checkout, merchandising]
