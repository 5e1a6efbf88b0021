kind: Broker
name: core-kafka
owner: checkout
description: Carries the events that domains share. Every client has a certificate.
protocol: kafka
host: kafka.core.example.com:9093
zone: core
tls: true
authentication: mtls
---
kind: Broker
name: analytics-kafka
owner: insights
description: A cheaper cluster for the high-volume events of the analytics domain.
protocol: kafka
host: kafka.analytics.example.com:9093
zone: analytics
tls: true
authentication: scram-sha-512
---
kind: Broker
name: warehouse-mqtt
owner: fulfilment
description: Connects the scanners and sensors of the warehouses.
protocol: mqtt
host: mqtt.warehouse.example.com:8883
zone: warehouse
tls: true
authentication: mtls
---
kind: Broker
name: carrier-amqp
owner: fulfilment
description: Queues work for the carrier integrations.
protocol: amqp
host: amqp.core.example.com:5671
zone: core
tls: true
authentication: oauth2
tokenUrl: https://login.example.com/oauth/token
