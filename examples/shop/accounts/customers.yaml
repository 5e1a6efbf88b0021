kind: Channel
name: shop.customers
owner: customers
domain: accounts
description: The life of each account, in order.
broker: core-kafka
events:
  - com.example.shop.customer.registered
  - com.example.shop.customer.email-changed
  - com.example.shop.customer.consent-changed
  - com.example.shop.customer.erasure-requested
key: "{customer_id}"
subjectNaming: record
partitions:
  count: 6
  reason: Campaigns bring up to 500 sign-ups a second, and one consumer handles 150.
replication: { factor: 3, minInSync: 2 }
retention: 30d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [customers]
encryptedFields:
  - customer_id
  - email
  - full_name
  - phone
  - purpose
  - consent_given
  - verified_by
  - deadline
---
kind: Event
name: com.example.shop.customer.registered
owner: customers
domain: accounts
description: Someone has opened an account and confirmed their email address.
source: /shop/account-service
subject: "{customer_id}"
schema: com.example.shop.accounts.CustomerRegistered
---
kind: Schema
name: com.example.shop.accounts.CustomerRegistered
owner: customers
file: schemas/customer-registered.avsc
compatibility: BACKWARD
tags:
  customer_id: [pii]
  email: [pii]
  full_name: [pii]
  phone: [pii]
history:
  - schemas/history/customer-registered.v1.avsc
---
kind: Event
name: com.example.shop.customer.email-changed
owner: customers
domain: accounts
description: A customer has confirmed a new email address.
source: /shop/account-service
subject: "{customer_id}"
schema: com.example.shop.accounts.CustomerEmailChanged
---
kind: Schema
name: com.example.shop.accounts.CustomerEmailChanged
owner: customers
file: schemas/customer-email-changed.avsc
compatibility: BACKWARD
tags:
  customer_id: [pii]
  email: [pii]
---
kind: Event
name: com.example.shop.customer.consent-changed
owner: customers
domain: accounts
description: A customer has given or withdrawn consent. Consumers must act on it before their next message.
source: /shop/account-service
subject: "{customer_id}"
schema: com.example.shop.accounts.CustomerConsentChanged
---
kind: Schema
name: com.example.shop.accounts.CustomerConsentChanged
owner: customers
file: schemas/customer-consent-changed.avsc
compatibility: FULL_TRANSITIVE
tags:
  customer_id: [pii]
  purpose: [compliance]
  consent_given: [compliance]
---
kind: Event
name: com.example.shop.customer.erasure-requested
owner: customers
domain: accounts
description: A customer wants their data erased. Every consumer that stores it has until the deadline.
source: /shop/account-service
subject: "{customer_id}"
schema: com.example.shop.accounts.CustomerErasureRequested
---
kind: Schema
name: com.example.shop.accounts.CustomerErasureRequested
owner: customers
file: schemas/customer-erasure-requested.avsc
compatibility: FULL_TRANSITIVE
tags:
  customer_id: [pii]
  verified_by: [security]
  deadline: [compliance]
---
kind: Channel
name: shop.customers.dlq
owner: customers
domain: accounts
description: Records of shop.customers that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.customers
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [customers]
encryptedFields:
  - customer_id
  - email
  - full_name
  - phone
  - purpose
  - consent_given
  - verified_by
  - deadline
