import * as z from 'zod'
import { cloudEventExample } from '@/lib/interchange/cloud-event-example'
import type { Catalog } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import { entriesOf, schemasOfEvent } from '@/lib/model/topology'
import { reachOf } from '@/lib/review/reach'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { json } from '../views/engine'
import { text } from '../views/inputs'
import { shownProtocolOf } from './protocol-name'
import { serviceRow, serviceRowsOf } from './service-rows'

const optional = z.string().optional()

/** Of twins, the one with the newest version, so that a publication shows at once. Otherwise the first. */
function latestChanged(catalog: Catalog, schemas: Schema[]): Schema | undefined {
  const changedAt = ({ name }: Schema): string => catalog.versionsOf(name).at(-2)?.supersededAt ?? ''
  return schemas.toSorted((first, second) => changedAt(second).localeCompare(changedAt(first)))[0]
}

export const getEvent = defineUseCase({
  summary: 'Where an event travels, who sends and reads it, and a CloudEvents example',
  permission: 'read',
  input: z.strictObject({
    name: text,
    schema: text.optional().describe('One of its schemas; the default is the one that changed last.'),
  }),
  output: z.object({
    schemas: z.array(z.object({ name: z.string(), format: z.enum(FORMAT_NAMES), version: z.int().optional() })),
    schema: optional.describe('The one that the example follows.'),
    example: json,
    channels: z.array(
      z.object({
        name: z.string(),
        protocol: z.string().optional(),
        broker: optional,
        address: z.string(),
        key: optional,
        retention: optional,
      }),
    ),
    producers: z.array(serviceRow),
    consumers: z.array(serviceRow),
  }),
  run({ name, schema: wanted }, { snapshot: { catalog } }) {
    const event = found(catalog.get('Event', name), `Event named "${name}"`)
    const schemas = schemasOfEvent(event).flatMap((schemaName) => catalog.get('Schema', schemaName) ?? [])
    const schema = schemas.find((candidate) => candidate.name === wanted) ?? latestChanged(catalog, schemas)
    const { channels, producers, consumers } = reachOf(catalog, `Event/${name}`)
    return {
      schemas: schemas.map((held) => ({
        name: held.name,
        format: held.format,
        version: catalog.versionsOf(held.name).at(-1)?.version,
      })),
      schema: schema?.name,
      example: cloudEventExample(catalog, event, schema?.name),
      channels: channels.map((channel) => {
        const entry = entriesOf(channel).find((candidate) => candidate.event === name)
        const { broker, retention } = channel
        const address = entry?.address ?? channel.address ?? channel.name
        return {
          name: channel.name,
          protocol: shownProtocolOf(catalog, channel),
          broker,
          address,
          key: entry?.key ?? channel.key,
          retention,
        }
      }),
      producers: serviceRowsOf(producers),
      consumers: serviceRowsOf(consumers),
    }
  },
})
