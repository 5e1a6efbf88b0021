kind: Service
name: storefront-tracker
owner: insights
domain: analytics
zone: analytics
description: Collects what browsers report, and drops what identifies a visitor.
produces:
  - channel: shop.storefront.views
    configFile: page-views.properties
    validation: registry-serializer
  - channel: shop.storefront.searches
    config:
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer
