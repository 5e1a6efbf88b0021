kind: Channel
name: shop.notifications
owner: customers
domain: accounts
description: What became of each message to a customer.
broker: core-kafka
events: [com.example.shop.notification.sent, com.example.shop.notification.bounced]
key: "{message_id}"
subjectNaming: record
partitions:
  count: 6
  reason: A newsletter goes out at 2,000 messages a second.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [customers]
encryptedFields: [customer_id]
---
kind: Event
name: com.example.shop.notification.sent
owner: customers
domain: accounts
description: A message has been handed to the mail or push provider.
source: /shop/notification-sender
subject: "{message_id}"
schema: com.example.shop.accounts.NotificationSent
---
kind: Schema
name: com.example.shop.accounts.NotificationSent
owner: customers
file: schemas/notification-sent.schema.json
compatibility: BACKWARD
tags:
  customer_id: [pii]
---
kind: Event
name: com.example.shop.notification.bounced
owner: customers
domain: accounts
description: A message could not be delivered.
source: /shop/notification-sender
subject: "{message_id}"
schema: com.example.shop.accounts.NotificationBounced
---
kind: Schema
name: com.example.shop.accounts.NotificationBounced
owner: customers
file: schemas/notification-bounced.schema.json
compatibility: BACKWARD
tags:
  customer_id: [pii]
---
kind: Channel
name: shop.notifications.dlq
owner: customers
domain: accounts
description: Records of shop.notifications that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.notifications
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [customers]
encryptedFields: [customer_id]
