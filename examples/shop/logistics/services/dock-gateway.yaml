kind: Service
name: dock-gateway
owner: fulfilment
domain: logistics
zone: warehouse
description: Runs in each warehouse, and speaks for its scanners and sensors.
produces:
  - channel: shop.warehouse.devices
    validation: evseal-runtime
