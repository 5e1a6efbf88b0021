kind: Channel
name: shop.reviews
owner: merchandising
domain: products
description: What customers say about each product.
broker: core-kafka
events: [com.example.shop.review.submitted]
key: "{sku}"
subjectNaming: topic
partitions:
  count: 3
  reason: Reviews arrive at under 10 a second.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [merchandising]
---
kind: Event
name: com.example.shop.review.submitted
owner: merchandising
domain: products
description: A customer has reviewed a product. It has not been moderated yet.
source: /shop/product-catalog
subject: "{sku}"
schema: shop.reviews-value
---
kind: Schema
name: shop.reviews-value
owner: merchandising
file: schemas/review-submitted.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.reviews.dlq
owner: merchandising
domain: products
description: Records of shop.reviews that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.reviews
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [merchandising]
