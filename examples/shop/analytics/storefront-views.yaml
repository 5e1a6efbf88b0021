kind: Channel
name: shop.storefront.views
owner: insights
domain: analytics
description: Page views. Losing a few is acceptable.
broker: analytics-kafka
events: [com.example.shop.page.viewed, com.example.shop.product.viewed]
key: "{session_id}"
subjectNaming: record
partitions:
  count: 48
  reason: Peak is 60,000 views a second, and one loader handles 1,500.
replication: { factor: 3, minInSync: 2 }
retention: 2d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-most-once
ordering: none
maxDeliveryTime: 2m
residency: eu
access: [insights]
highThroughput: true
capacityAlerts: { diskPercent: 75, retentionPercent: 80 }
---
kind: Event
name: com.example.shop.page.viewed
owner: insights
domain: analytics
description: A visitor has opened a page.
source: /shop/storefront-tracker
subject: "{session_id}"
schema: com.example.shop.analytics.PageViewed
role: telemetry
---
kind: Schema
name: com.example.shop.analytics.PageViewed
owner: insights
file: schemas/page-viewed.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.product.viewed
owner: insights
domain: analytics
description: A visitor has looked at a product's page.
source: /shop/storefront-tracker
subject: "{session_id}"
schema: com.example.shop.analytics.ProductViewed
role: telemetry
---
kind: Schema
name: com.example.shop.analytics.ProductViewed
owner: insights
file: schemas/product-viewed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.storefront.views.dlq
owner: insights
domain: analytics
description: Records of shop.storefront.views that a consumer could not handle.
broker: analytics-kafka
deadLettersOf: shop.storefront.views
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [insights]
