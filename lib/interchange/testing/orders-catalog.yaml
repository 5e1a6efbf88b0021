kind: Team
name: checkout
---
kind: Domain
name: sales
owner: checkout
---
kind: Broker
name: main
owner: checkout
protocol: kafka
host: kafka.example.com:9093
tls: true
authentication: scram-sha-512 # plain, scram-sha-256, oauth2, gssapi, mtls, none
---
kind: Schema
name: orders.v1-value
owner: checkout
file: order-created.avsc
compatibility: FULL_TRANSITIVE
tags:
  tenant_id: [security]
  consent_withdrawn_at: [compliance]
  customer.email: [pii]
---
kind: Event
name: com.example.order.created
owner: checkout
description: A customer has confirmed a basket and payment is authorised.
source: /service/order
subject: '{order_id}'
schema: orders.v1-value
---
kind: Channel
name: orders.v1
owner: checkout
domain: sales
broker: main
events: [com.example.order.created]
key: '{order_id}'
subjectNaming: topic
partitions: { count: 12, reason: 'Peak is 6,000 orders a second, and one consumer handles 500.' }
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key # none, per-key, strict
maxDeliveryTime: 2m
residency: eu
access: [checkout]
---
kind: Channel
name: orders.v1.dlq
owner: checkout
domain: sales
broker: main
deadLettersOf: orders.v1
replication: { factor: 3, minInSync: 2 }
retention: 7d
residency: eu
access: [checkout]
---
kind: Service
name: order-api
owner: checkout
domain: sales
produces:
  - channel: orders.v1
    config: # Kafka's own property names; or configFile: producer.properties
      acks: all
      enable.idempotence: true
      delivery.timeout.ms: 120000
      auto.register.schemas: false
    validation: registry-serializer # or evseal-runtime
---
kind: Service
name: invoicing
owner: checkout
domain: sales
consumes:
  - channel: orders.v1
    group: invoicing
    fields: [order_id, tenant_id]
    sinks: [{ name: invoices, idempotent: true }]
    lagAlert: { above: 10000, notify: checkout }
    offsetReset: { policy: earliest, allowed: [checkout] }
    deadLetter:
      channel: orders.v1.dlq
      classes: [deserialization, schema-mismatch, business-rule]
      alert: { perMinute: 10, notify: checkout }
      replay:
        { runbook: 'https://wiki.example.com/replay-orders', dedupeKey: order_id, reclassify: true, reconcile: true }
