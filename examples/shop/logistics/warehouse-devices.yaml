kind: Channel
name: shop.warehouse.devices
owner: fulfilment
domain: logistics
description: What scanners and sensors report from the warehouse floor.
broker: warehouse-mqtt
events:
  - event: com.example.shop.parcel.scanned
    address: warehouses/{warehouse_id}/scans/{station}
    qos: 1
    retain: false
  - event: com.example.shop.cold-room.measured
    address: warehouses/{warehouse_id}/cold-rooms/{room_id}
    qos: 0
    retain: true
residency: eu
access: [fulfilment]
---
kind: Event
name: com.example.shop.parcel.scanned
owner: fulfilment
domain: logistics
description: A parcel has passed a scanner.
source: /shop/dock-gateway
subject: "{shipment_id}"
schema: com.example.shop.logistics.ParcelScanned
role: telemetry
---
kind: Schema
name: com.example.shop.logistics.ParcelScanned
owner: fulfilment
file: schemas/parcel-scanned.struct.json
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.cold-room.measured
owner: fulfilment
domain: logistics
description: A reading from a room that stores chilled goods. Each room reports once a minute.
source: /shop/dock-gateway
subject: "{room_id}"
schema: com.example.shop.logistics.ColdRoomMeasured
role: telemetry
---
kind: Schema
name: com.example.shop.logistics.ColdRoomMeasured
owner: fulfilment
file: schemas/cold-room-measured.struct.json
compatibility: BACKWARD
