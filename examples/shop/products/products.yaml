kind: Channel
name: shop.products
owner: merchandising
domain: products
description: The range, with the history of each product.
broker: core-kafka
events: [com.example.shop.product.published, com.example.shop.product.withdrawn]
key: "{sku}"
subjectNaming: record
partitions:
  count: 6
  reason: A full re-import writes 400,000 products in ten minutes.
replication: { factor: 3, minInSync: 2 }
retention: 30d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [merchandising]
---
kind: Event
name: com.example.shop.product.published
owner: merchandising
domain: products
description: A product is for sale, or its details have changed.
source: /shop/product-catalog
subject: "{sku}"
schema: com.example.shop.products.ProductPublished
role: reference
---
kind: Schema
name: com.example.shop.products.ProductPublished
owner: merchandising
file: schemas/product-published.proto
compatibility: BACKWARD
history:
  - schemas/history/product-published.v1.proto
---
kind: Event
name: com.example.shop.product.withdrawn
owner: merchandising
domain: products
description: A product is no longer for sale.
source: /shop/product-catalog
subject: "{sku}"
schema: com.example.shop.products.ProductWithdrawn
---
kind: Schema
name: com.example.shop.products.ProductWithdrawn
owner: merchandising
file: schemas/product-withdrawn.proto
compatibility: BACKWARD
---
kind: Channel
name: shop.products.dlq
owner: merchandising
domain: products
description: Records of shop.products that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.products
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [merchandising]
