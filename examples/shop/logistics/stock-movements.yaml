kind: Channel
name: shop.stock.movements
owner: fulfilment
domain: logistics
description: Every change to the stock of each product, in order.
broker: core-kafka
events:
  - com.example.shop.stock.reserved
  - com.example.shop.stock.released
  - com.example.shop.stock.received
key: "{sku}"
subjectNaming: record
partitions:
  count: 12
  reason: Peak is 2,500 movements a second, and one consumer handles 300.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [fulfilment, checkout]
---
kind: Event
name: com.example.shop.stock.reserved
owner: fulfilment
domain: logistics
description: Stock has been set aside for an order.
source: /shop/warehouse-manager
subject: "{sku}"
schema: com.example.shop.logistics.StockReserved
---
kind: Schema
name: com.example.shop.logistics.StockReserved
owner: fulfilment
file: schemas/stock-reserved.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.stock.released
owner: fulfilment
domain: logistics
description: Stock that was set aside is for sale again.
source: /shop/warehouse-manager
subject: "{sku}"
schema: com.example.shop.logistics.StockReleased
---
kind: Schema
name: com.example.shop.logistics.StockReleased
owner: fulfilment
file: schemas/stock-released.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.stock.received
owner: fulfilment
domain: logistics
description: A supplier's delivery has been counted and shelved.
source: /shop/warehouse-manager
subject: "{sku}"
schema: com.example.shop.logistics.StockReceived
---
kind: Schema
name: com.example.shop.logistics.StockReceived
owner: fulfilment
file: schemas/stock-received.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.stock.movements.dlq
owner: fulfilment
domain: logistics
description: Records of shop.stock.movements that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.stock.movements
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [fulfilment, checkout]
