kind: Channel
name: shop.shipments
owner: fulfilment
domain: logistics
description: The journey of each parcel, in order.
broker: core-kafka
events:
  - com.example.shop.shipment.packed
  - com.example.shop.shipment.dispatched
  - com.example.shop.shipment.delivered
  - com.example.shop.shipment.delivery-failed
key: "{shipment_id}"
subjectNaming: record
partitions:
  count: 6
  reason: Carriers report up to 1,200 scans a second, and one consumer handles 250.
replication: { factor: 3, minInSync: 2 }
retention: 14d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [fulfilment, checkout, payments, customers]
encryptedFields: [signed_by]
---
kind: Event
name: com.example.shop.shipment.packed
owner: fulfilment
domain: logistics
description: A parcel is sealed and weighed.
source: /shop/shipping-service
subject: "{shipment_id}"
schema: com.example.shop.logistics.ShipmentPacked
---
kind: Schema
name: com.example.shop.logistics.ShipmentPacked
owner: fulfilment
file: schemas/shipment-packed.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.shipment.dispatched
owner: fulfilment
domain: logistics
description: A carrier has collected a parcel.
source: /shop/shipping-service
subject: "{shipment_id}"
schema: com.example.shop.logistics.ShipmentDispatched
---
kind: Schema
name: com.example.shop.logistics.ShipmentDispatched
owner: fulfilment
file: schemas/shipment-dispatched.avsc
compatibility: BACKWARD
history:
  - schemas/history/shipment-dispatched.v1.avsc
---
kind: Event
name: com.example.shop.shipment.delivered
owner: fulfilment
domain: logistics
description: A parcel has arrived.
source: /shop/shipping-service
subject: "{shipment_id}"
schema: com.example.shop.logistics.ShipmentDelivered
---
kind: Schema
name: com.example.shop.logistics.ShipmentDelivered
owner: fulfilment
file: schemas/shipment-delivered.avsc
compatibility: BACKWARD
tags:
  signed_by: [pii]
---
kind: Event
name: com.example.shop.shipment.delivery-failed
owner: fulfilment
domain: logistics
description: A carrier could not deliver a parcel.
source: /shop/shipping-service
subject: "{shipment_id}"
schema: com.example.shop.logistics.ShipmentDeliveryFailed
---
kind: Schema
name: com.example.shop.logistics.ShipmentDeliveryFailed
owner: fulfilment
file: schemas/shipment-delivery-failed.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.shipments.dlq
owner: fulfilment
domain: logistics
description: Records of shop.shipments that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.shipments
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [fulfilment, checkout, payments, customers]
encryptedFields: [signed_by]
