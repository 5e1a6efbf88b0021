kind: Channel
name: shop.returns
owner: fulfilment
domain: logistics
description: Goods on their way back.
broker: core-kafka
events: [com.example.shop.return.announced, com.example.shop.return.inspected]
key: "{return_id}"
subjectNaming: record
partitions:
  count: 3
  reason: Returns peak at 30 a second in January.
replication: { factor: 3, minInSync: 2 }
retention: 30d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [fulfilment, payments]
---
kind: Event
name: com.example.shop.return.announced
owner: fulfilment
domain: logistics
description: A customer has printed a return label.
source: /shop/warehouse-manager
subject: "{return_id}"
schema: com.example.shop.logistics.ReturnAnnounced
---
kind: Schema
name: com.example.shop.logistics.ReturnAnnounced
owner: fulfilment
file: schemas/return-announced.avsc
compatibility: BACKWARD
---
kind: Event
name: com.example.shop.return.inspected
owner: fulfilment
domain: logistics
description: Returned goods have been checked, which decides the refund.
source: /shop/warehouse-manager
subject: "{return_id}"
schema: com.example.shop.logistics.ReturnInspected
---
kind: Schema
name: com.example.shop.logistics.ReturnInspected
owner: fulfilment
file: schemas/return-inspected.avsc
compatibility: BACKWARD
---
kind: Channel
name: shop.returns.dlq
owner: fulfilment
domain: logistics
description: Records of shop.returns that a consumer could not handle.
broker: core-kafka
deadLettersOf: shop.returns
replication: { factor: 3, minInSync: 2 }
retention: 14d
residency: eu
access: [fulfilment, payments]
