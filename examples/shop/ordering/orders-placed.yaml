kind: Channel
name: shop.orders.placed
owner: checkout
domain: ordering
description: Every new order. Payment, picking and the confirmation email all start here.
broker: core-kafka
events: [com.example.shop.order.placed]
key: "{order_id}"
subjectNaming: topic
partitions:
  count: 12
  reason: Peak is 900 orders a second on Black Friday, and the slowest consumer handles 100.
replication: { factor: 3, minInSync: 2 }
retention: 30d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [checkout, payments, fulfilment, customers, insights]
encryptedFields: [customer.id, customer.email]
---
kind: Event
name: com.example.shop.order.placed
owner: checkout
domain: ordering
description: A customer has confirmed a basket. The order is binding, but not yet paid.
source: /shop/order-service
subject: "{order_id}"
schema: shop.orders.placed-value
examples:
  - name: Two mugs, with no coupon
    data:
      order_id: SO-104233
      customer: { id: c-58213, email: ada@example.com }
      lines:
        - { sku: MUG-BLUE-350, quantity: 2, unit_price_cents: 1250 }
      total_cents: 2995
      currency: EUR
      coupon_code: null
      placed_at: 1767261600000
---
kind: Schema
name: shop.orders.placed-value
owner: checkout
file: schemas/order-placed.avsc
compatibility: BACKWARD
tags:
  customer.id: [pii]
  customer.email: [pii]
---
kind: Channel
name: shop.orders.placed.dlq
owner: checkout
domain: ordering
description: Records of shop.orders.placed that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.orders.placed
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [checkout, payments, fulfilment, customers, insights]
encryptedFields: [customer.id, customer.email]
