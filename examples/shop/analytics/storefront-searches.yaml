kind: Channel
name: shop.storefront.searches
owner: insights
domain: analytics
description: What visitors search for.
broker: analytics-kafka
events: [com.example.shop.search.performed]
key: "{session_id}"
subjectNaming: topic
partitions:
  count: 12
  reason: Peak is 8,000 searches a second, and one consumer handles 1,000.
replication: { factor: 3, minInSync: 2 }
retention: 3d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [insights, merchandising]
---
kind: Event
name: com.example.shop.search.performed
owner: insights
domain: analytics
description: A visitor has searched the shop.
source: /shop/storefront-tracker
subject: "{session_id}"
schema: shop.storefront.searches-value
role: telemetry
---
kind: Schema
name: shop.storefront.searches-value
owner: insights
file: schemas/search-performed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.storefront.searches.dlq
owner: insights
domain: analytics
description: Records of shop.storefront.searches that a consumer could not handle.
broker: analytics-kafka
deadLettersOf: shop.storefront.searches
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [insights, merchandising]
