import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { name } from '@/lib/model/kinds/common'
import type { Production } from '@/lib/model/kinds/service'
import type { Resource } from '@/lib/model/resource'
import { FIELD_TAGS, FORMAT_NAMES } from '@/lib/model/schema-terms'
import { deadLetterChannelFor } from './dead-letter-channel'
import { FLAT_SCHEMA_WRITERS } from './flat-schema'
import { channelAnswers, draftChannel } from './new-channel'
import { PLAIN_TYPES } from './plain-types'

const field = z.strictObject({
  name: z.string().regex(/^[A-Za-z_]\w*$/, "A field's name has letters, digits and underscores, and no digit first."),
  type: z.enum(PLAIN_TYPES),
  required: z.boolean(),
  description: z.string().optional(),
  tag: z.enum(FIELD_TAGS).optional(),
})

export const newEventAnswers = channelAnswers.extend({
  type: name,
  description: z.string().optional(),
  format: z.enum(FORMAT_NAMES),
  fields: z.array(field).min(1).max(200).describe('The first identifies what the event is about, and is its key.'),
  producer: name.describe('A service, which is created if it is new.'),
})

function productionOn(channel: Channel, isKafka: boolean, isJsonSchema: boolean): Production {
  if (!isKafka) return { channel: channel.name, validation: 'evseal-runtime' }
  const config = {
    acks: 'all',
    'enable.idempotence': true,
    'delivery.timeout.ms': 120_000,
    'auto.register.schemas': false,
  }
  return {
    channel: channel.name,
    validation: 'registry-serializer',
    config: isJsonSchema ? { ...config, 'json.fail.invalid.schema': true } : config,
  }
}

/** An event with its schema, channel, dead-letter channel and producer, with every setting that the rules ask for. */
export function draftNewEvent(catalog: Catalog, answers: z.infer<typeof newEventAnswers>): Resource[] {
  const { type, description, owner, domain, format, fields, broker, producer } = answers
  const key = `{${fields[0]?.name}}`
  const isKafka = (catalog.get('Broker', broker)?.protocol ?? 'kafka') === 'kafka'
  const tagged = fields.flatMap(({ name: path, tag }) => (tag ? [[path, [tag]]] : []))
  const schema = `${answers.channel}-value`

  const channel = draftChannel(answers, isKafka, key, [type])
  const service = catalog.get('Service', producer) ?? { kind: 'Service', name: producer, owner, domain }
  // No registry serializer speaks JSON Structure.
  const production = {
    ...productionOn(channel, isKafka, format === 'json-schema'),
    ...(format === 'json-structure' && { validation: 'evseal-runtime' as const }),
  }

  return [
    {
      kind: 'Schema',
      name: schema,
      owner,
      format,
      text: FLAT_SCHEMA_WRITERS[format](answers),
      tags: tagged.length > 0 ? Object.fromEntries(tagged) : undefined,
    },
    {
      kind: 'Event',
      name: type,
      owner,
      domain,
      description,
      source: `/service/${encodeURIComponent(producer)}`,
      subject: key,
      schema,
    },
    channel,
    deadLetterChannelFor(channel),
    { ...service, produces: [...(service.produces ?? []), production] },
  ]
}
