kind: Service
name: product-catalog
owner: merchandising
domain: products
zone: core
description: Holds the range and its reviews.
produces:
  - channel: shop.products
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
  - channel: shop.reviews
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
