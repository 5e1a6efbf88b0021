kind: Channel
name: shop.carriers.pickups
owner: fulfilment
domain: logistics
description: A queue of pickups to book with carriers.
broker: carrier-amqp
address: carrier-pickups
events: [com.example.shop.pickup.requested]
delivery: at-least-once
residency: eu
access: [fulfilment]
---
kind: Event
name: com.example.shop.pickup.requested
owner: fulfilment
domain: logistics
description: A warehouse has enough parcels for a carrier to collect.
source: /shop/warehouse-manager
subject: "{pickup_id}"
schema: com.example.shop.logistics.PickupRequested
---
kind: Schema
name: com.example.shop.logistics.PickupRequested
owner: fulfilment
file: schemas/pickup-requested.schema.json
compatibility: BACKWARD
