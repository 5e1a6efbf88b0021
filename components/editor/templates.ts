import type { Kind } from '@/lib/model/keys'
import type { FormatName } from '@/lib/model/schema-terms'
import type { Texts } from './documents'

interface Blanks {
  name?: string
  /** The author's team. */
  owner?: string
  format: FormatName
  /** A day some months ahead. */
  deadline: string
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`
const [ABOUT, ABOUT_ID, ABOUT_TIME] = ['What has happened.', 'What it happened to.', 'When it happened.']

const SCHEMAS: Record<FormatName, string> = {
  avro: json({
    type: 'record',
    name: 'ThingHappened',
    namespace: 'com.example',
    doc: ABOUT,
    fields: [
      { name: 'id', type: 'string', doc: ABOUT_ID },
      { name: 'happened_at', type: { type: 'long', logicalType: 'timestamp-millis' }, doc: ABOUT_TIME },
    ],
  }),
  'json-schema': json({
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'ThingHappened',
    description: ABOUT,
    type: 'object',
    properties: {
      id: { type: 'string', description: ABOUT_ID },
      happened_at: { type: 'string', format: 'date-time', description: ABOUT_TIME },
    },
    required: ['id', 'happened_at'],
  }),
  'json-structure': json({
    $schema: 'https://json-structure.org/meta/core/v0/#',
    $id: 'https://schemas.example.com/thing-happened',
    name: 'ThingHappened',
    description: ABOUT,
    type: 'object',
    properties: {
      id: { type: 'string', description: ABOUT_ID },
      happened_at: { type: 'datetime', description: ABOUT_TIME },
    },
    required: ['id', 'happened_at'],
  }),
  protobuf: `syntax = "proto3";

package com.example;

import "google/protobuf/timestamp.proto";

// ${ABOUT}
message ThingHappened {
  // ${ABOUT_ID}
  string id = 1;
  // ${ABOUT_TIME}
  google.protobuf.Timestamp happened_at = 2;
}
`,
}

/** For each kind, a name to replace and the keys that follow the common ones. */
const BODIES: Record<Kind, (blanks: Blanks) => [name: string, yaml: string]> = {
  Team: () => [
    'new-team',
    `members: [] # Users, by email.
# groups: [] # Groups of the identity provider whose users are members.
# notify: { email: team@example.com }`,
  ],
  Domain: () => ['new-domain', '# A domain is a trust boundary: what crosses it is held to stricter rules.'],
  Broker: () => [
    'new-broker',
    `protocol: kafka
host: kafka.example.com:9093
tls: true
authentication: mtls
# zone: core
# stage: staging # The default is production.`,
  ],
  Schema: ({ format }) => [
    'things.v1-value',
    `format: ${format}
compatibility: BACKWARD
# tags: # Fields that only a security approver may change.
#   customer.email: [pii]
# references: # Other schemas that this one uses.
#   - { name: com.example.Money, schema: money }`,
  ],
  Event: () => [
    'com.example.thing.happened',
    `source: /example/service # The CloudEvents source. The name above is its type.
# schema: things.v1-value
# subject: "{id}" # A template of payload fields.
# domain: things`,
  ],
  Channel: () => [
    'things.v1',
    `# broker: core-kafka
# domain: things
events: []
key: "{id}" # Records with the same key stay in order.
subjectNaming: topic
partitions:
  count: 6
  reason: Say what peak rate, and how many consumers, this allows for.
replication: { factor: 3, minInSync: 2 }
retention: 7d
cleanup: delete
replay: Consumers may rewind within the retention period.
delivery: at-least-once
ordering: per-key
maxDeliveryTime: 2m`,
  ],
  Service: () => [
    'new-service',
    `# domain: things
# produces:
#   - channel: things.v1
#     config: { acks: all, enable.idempotence: true, delivery.timeout.ms: 120000 }
#     validation: registry-serializer
# consumes:
#   - channel: things.v1
#     group: new-service
#     fields: [id] # Only a change to these then needs your team's signature.
#     sinks: [{ name: things-db, idempotent: true }]
#     lagAlert: { above: 5000 }
#     deadLetter: { channel: things.v1.dlq }`,
  ],
  Source: () => [
    'new-source',
    `# hitList: # Each thing that the upstream system offers, kept or dropped.
#   index: https://example.com/api
#   rows:
#     - { id: /things, transport: rest, keep: [com.example.thing.happened] }`,
  ],
  RegistryConfig: () => [
    'things.v1-value',
    `mode: READONLY # The registry API then registers and deletes nothing here.
# normalize: true
# deletedVersions: [1]`,
  ],
  MigrationPlan: ({ deadline }) => [
    'new-plan',
    `from: Channel/things.v1 # Or a schema, such as Schema/things.v1-value.
# to: Channel/things.v2
# fields: [] # For a schema: those that are removed, renamed or retyped.
steps:
  - Each consumer does its part, and deploys.
  - Producers deploy with the change.
consumers: [] # Such as { service: billing, part: Read things.v2. }
sunset: ${deadline}
# rehearsal: https://ci.example.com/runs/1`,
  ],
  Waiver: ({ deadline }) => [
    'new-waiver',
    `# "Ask for a waiver", on a finding, fills this in for you.
rule: topic/replication
resource: Channel/things.v1
reason: Say why the rule cannot be met yet.
expires: ${deadline}`,
  ],
  Policy: () => [
    'policy',
    `development: [dev.*] # Published without review.
approvals: { documentation: 1, safeAddition: 1, contract: 1 }
# scopes:
#   - stages: [staging]
#     severities: { topic/replication: warning }
# observedTeams: []
# fallbackTeam: platform
# remindAfter: 2d
# escalateAfter: 5d`,
  ],
}

const scalar = (text: string): string => (/^[a-z][\w./-]*$/i.test(text) ? text : JSON.stringify(text))

export function templateOf(kind: Kind, blanks: Blanks): Texts {
  const [example, body] = BODIES[kind](blanks)
  const owner = blanks.owner === undefined ? '# owner: your-team' : `owner: ${scalar(blanks.owner)}`
  const lines = [
    `kind: ${kind}`,
    `name: ${scalar(blanks.name ?? example)}`,
    ...(kind === 'Team' ? [] : [`${owner} # The team that approves changes to it.`]),
    '# description: What it is for.',
    body,
  ]
  return { yaml: `${lines.join('\n')}\n`, text: kind === 'Schema' ? SCHEMAS[blanks.format] : undefined }
}
