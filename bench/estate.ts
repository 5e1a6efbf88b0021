// A seeded company, as catalog files: 25 domains, 300 services, 3,000 events and 30,000 schema versions.

import type { InputFile } from '@/lib/model/catalog-input'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { seeded } from './seeded'

export interface Estate {
  resources: Resource[]
  files: InputFile[]
}

const words = (text: string): string[] => text.split(' ')
const DOMAINS = words(
  'ordering billing logistics catalog accounts analytics pricing search support marketing fraud loyalty warehouse ' +
    'returns payouts tax sellers reviews content identity messaging planning procurement fleet stores',
)
export const NOUNS = words(
  'order invoice parcel product customer basket payment refund coupon shipment ticket campaign device session ' +
    'contract quote route vehicle supplier account voucher listing review forecast shelf pallet claim mandate',
)
const VERBS = words('created updated approved rejected archived scheduled completed cancelled assigned measured')
export const ASPECTS = words('id code status total count name reference channel region score version reason weight at')
const PERSONAL = words('email phone full_name street birth_date ip_address')
const ROLES = words('api worker gateway scheduler indexer exporter scorer planner router auditor notifier loader')
const EVENTS_A_CHANNEL = 5
const CHANNELS_A_SERVICE = 2
const VERSIONS = 10

const PRODUCER = {
  acks: 'all',
  'enable.idempotence': true,
  'delivery.timeout.ms': 120_000,
  'auto.register.schemas': false,
  'json.fail.invalid.schema': true,
}

/** Each version adds an optional field. */
function schemaText(format: 'avro' | 'protobuf' | 'json-schema', name: string, fields: string[]): string {
  const doc = (field: string): string => `The ${field.replaceAll('_', ' ')}, as ${name} last knew it.`
  if (format === 'protobuf') {
    const lines = fields.map((field, index) => `  // ${doc(field)}\n  string ${field} = ${index + 1};\n`)
    return `syntax = "proto3";\n\nmessage ${name} {\n${lines.join('')}}\n`
  }
  const schema =
    format === 'avro'
      ? {
          type: 'record',
          name,
          fields: fields.map((field, index) => ({
            name: field,
            type: 'string',
            doc: doc(field),
            default: index ? '' : undefined,
          })),
        }
      : {
          $schema: 'http://json-schema.org/draft-07/schema#',
          title: name,
          type: 'object',
          required: fields.slice(0, 1),
          properties: Object.fromEntries(fields.map((field) => [field, { type: 'string', description: doc(field) }])),
        }
  return JSON.stringify(schema, null, 2)
}

/** Estates with different `copy` numbers share no name. */
export function estate(seed: number, copy = 0): Estate {
  const suffix = copy > 0 ? String(copy) : ''
  const domains = DOMAINS.map((domain) => domain + suffix)
  const broker = `main${suffix}`
  const random = seeded(seed)
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item
  const resources: Resource[] = []
  const files: InputFile[] = []
  const add = (resource: Resource, inFile: object = resource): void => {
    resources.push(resource)
    files.push({ path: `${resource.kind}/${resource.name}.json`, text: JSON.stringify(inFile) })
  }

  function addEvent(domain: string, channel: string, noun: string, verb: string): string {
    const name = `${channel}.${verb}`
    const format = pick(['avro', 'avro', 'avro', 'protobuf', 'json-schema'] as const)
    const personal = random() < 0.15 ? [pick(PERSONAL)] : []
    const fields = new Set([`${noun}_id`, ...personal])
    for (const size = VERSIONS + 4 + random() * 16; fields.size < size;) fields.add(`${pick(NOUNS)}_${pick(ASPECTS)}`)
    const extension = { avro: 'avsc', protobuf: 'proto', 'json-schema': 'schema.json' }[format]
    const versions = Array.from({ length: VERSIONS }, (_, index) => ({
      path: `${name}.v${index + 1}.${extension}`,
      text: schemaText(format, `${noun}_${verb}`, [...fields].slice(0, fields.size - VERSIONS + index + 1)),
    }))
    files.push(...versions.map(({ path, text }) => ({ path: `Schema/${path}`, text })))
    const tags = personal[0] ? { [personal[0]]: ['pii' as const] } : undefined
    const schema = { kind: 'Schema', name: `${name}-value`, owner: domain, format, tags } as const
    const paths = versions.map(({ path }) => path)
    add({ ...schema, text: versions.at(-1)?.text ?? '' }, { ...schema, file: paths.pop(), history: paths })
    const description = `A ${noun} was ${verb} in ${domain}, which may concern its ${pick(NOUNS)} and its ${pick(NOUNS)}.`
    add({
      kind: 'Event',
      name,
      owner: domain,
      domain,
      description,
      source: `/${domain}`,
      subject: `{${noun}_id}`,
      schema: schema.name,
    })
    return name
  }

  function addChannel(domain: string, noun: string): string {
    const name = `${domain}.${noun}`
    const first = Math.floor(random() * (VERBS.length - EVENTS_A_CHANNEL))
    const placement = {
      owner: domain,
      domain,
      broker,
      replication: { factor: 3, minInSync: 2 },
      retention: '7d',
      residency: 'eu',
    }
    add({
      kind: 'Channel',
      name,
      ...placement,
      events: VERBS.slice(first, first + EVENTS_A_CHANNEL).map((verb) => addEvent(domain, name, noun, verb)),
      key: `{${noun}_id}`,
      subjectNaming: 'record',
      partitions: { count: 12, reason: 'One consumer handles a twelfth of the peak.' },
      cleanup: 'delete',
      replay: 'Within the retention period.',
      delivery: 'at-least-once',
      ordering: 'per-key',
      maxDeliveryTime: '2m',
    })
    add({ kind: 'Channel', name: `${name}.dlq`, ...placement, deadLettersOf: name })
    return name
  }

  const consumption = (
    service: string,
    team: string,
    channel: string,
  ): NonNullable<ResourceOf<'Service'>['consumes']>[number] => ({
    channel,
    group: service,
    sinks: [{ name: `${service}-db`, idempotent: true }],
    lagAlert: { above: 5000, notify: team },
    offsetReset: { policy: 'earliest', allowed: [team] },
    deadLetter: {
      channel: `${channel}.dlq`,
      classes: ['deserialization', 'schema-mismatch', 'business-rule'],
      alert: { perMinute: 5, notify: team },
      replay: { runbook: 'https://wiki.example.com/replay', dedupeKey: 'ce_id', reclassify: true, reconcile: true },
    },
  })

  add({
    kind: 'Broker',
    name: broker,
    owner: domains[0],
    protocol: 'kafka',
    host: 'kafka.example.com:9093',
    tls: true,
    authentication: 'mtls',
  })
  const channels = domains.map((domain) =>
    NOUNS.slice(0, ROLES.length * CHANNELS_A_SERVICE).map((noun) => addChannel(domain, noun)),
  )
  for (const [position, domain] of domains.entries()) {
    add({ kind: 'Team', name: domain })
    add({ kind: 'Domain', name: domain, owner: domain })
    // A service reads mostly its own domain's channels, and those of a few neighbours.
    const own = channels[position] ?? []
    const sources = [own, own, own, own, ...Array.from({ length: 5 }, () => pick(channels))]
    for (const [index, role] of ROLES.entries()) {
      const name = `${domain}-${role}`
      const produced = own.slice(index * CHANNELS_A_SERVICE, (index + 1) * CHANNELS_A_SERVICE)
      const consumed = new Set(Array.from({ length: 4 }, () => pick(pick(sources))))
      add({
        kind: 'Service',
        name,
        owner: domain,
        domain,
        produces: produced.map((channel) => ({ channel, config: PRODUCER, validation: 'registry-serializer' })),
        consumes: [...consumed]
          .filter((channel) => !produced.includes(channel))
          .map((channel) => consumption(name, domain, channel)),
      })
    }
  }
  return { resources, files }
}
