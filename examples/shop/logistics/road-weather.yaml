kind: Source
name: road-weather
owner: fulfilment
description: A road authority's weather stations, which tell the warehouse when deliveries will run late.
hitList:
  index: https://roads.example.org/openapi.json
  rows:
    - id: GET /observations
      transport: rest
      summary: The latest reading of each station.
      url: https://roads.example.org/observations
      updateRate: Every ten minutes
      keep: [shop.road-weather.observed]
      records: items
      documented:
        - { path: items.stationId, type: string }
        - { path: items.observedAt, type: string, format: date-time }
        - { path: items.surfaceTemp, type: number, unit: Cel }
      discrepancies:
        - { field: surfaceTemp, note: It is null while the sensor is being serviced. }
      samples:
        - origin: https://roads.example.org/observations
          at: '2026-01-12T06:10:00Z'
          body:
            items:
              - { stationId: A7-112, observedAt: '2026-01-12T06:00:00Z', surfaceTemp: -2.5 }
              - { stationId: A7-140, observedAt: '2026-01-12T06:00:00Z', surfaceTemp: null }
    - id: GET /observations/{stationId}
      transport: rest
      summary: The latest reading of one station.
      drop: { reason: duplicate, of: GET /observations }
      samples:
        - origin: https://roads.example.org/observations/A7-112
          at: '2026-01-12T06:11:00Z'
          body: { stationId: A7-112, observedAt: '2026-01-12T06:00:00Z', surfaceTemp: -2.5 }
    - id: GET /cameras
      transport: rest
      summary: Pictures of the road at each station.
      drop: { reason: credentials, evidence: Only public bodies are given a key. }
    - id: POST /reports
      transport: rest
      summary: Report a faulty station.
      servesNoData: write
---
kind: Event
name: shop.road-weather.observed
owner: fulfilment
description: A weather station has measured the road's surface.
source: https://roads.example.org
subject: '{station_id}'
schema: shop.road-weather.observed
group: shop.road-weather
role: telemetry
---
kind: Schema
name: shop.road-weather.observed
owner: fulfilment
format: json-structure
file: schemas/road-observation.jstruct.json
---
kind: Channel
name: shop.road-weather
owner: fulfilment
domain: logistics
description: The state of the roads, by weather station.
broker: core-kafka
events: [shop.road-weather.observed]
key: "{station_id}"
subjectNaming: record
partitions:
  count: 1
  reason: Some 400 stations report every ten minutes.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m
residency: eu
access: [fulfilment]
