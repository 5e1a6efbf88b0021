import * as z from 'zod'
import type { Channel } from '@/lib/model/kinds/channel'
import { name } from '@/lib/model/kinds/common'
import type { Event } from '@/lib/model/kinds/event'
import { hitListRow } from '@/lib/model/kinds/hit-list'
import type { Resource } from '@/lib/model/resource'
import { draftSchemas } from '@/lib/sources/draft-schemas'
import { type channelAnswers, draftChannel } from './new-channel'

export const rowEventAnswers = z.strictObject({
  row: hitListRow,
  type: name,
  owner: name.optional(),
  index: z.string().describe("The hit list's index, which names upstream where the row has no address."),
  key: z.string().optional().describe('The field that identifies what a record is about.'),
})

/** The event of a kept row, with its schema and that schema's Avro twin, and the fields that could be its key. */
export function draftRowEvent({ row, type, owner, index, key }: z.infer<typeof rowEventAnswers>): {
  resources: Resource[]
  keys: string[]
} {
  const { structure, avro, keys } = draftSchemas(row, type, key)
  const group = type.split('.').slice(0, -1).join('.') || undefined
  const resources: Resource[] = [
    {
      kind: 'Event',
      name: type,
      owner,
      description: row.summary,
      source: /^\w+:\/\/[^/?#{]+/.exec(row.url ?? '')?.[0] ?? index,
      subject: key && `{${key}}`,
      schema: type,
      alternateSchemas: [`${type}.avro`],
      group,
      role: row.isReference ? 'reference' : 'telemetry',
    },
    { kind: 'Schema', name: type, owner, format: 'json-structure', text: structure },
    { kind: 'Schema', name: `${type}.avro`, owner, format: 'avro', text: avro },
  ]
  return { resources, keys }
}

/** One channel for the events of a group. On MQTT each has a topic, and reference data is retained for latecomers. */
export function draftGroupChannel(answers: z.infer<typeof channelAnswers>, isKafka: boolean, events: Event[]): Channel {
  const entries = events.map(({ name: event, type = event, subject, role }) => {
    if (isKafka) return subject === events[0]?.subject ? event : { event, key: subject }
    const levels = type.toLowerCase().split('.')
    const address = [...levels.slice(0, -1), subject, levels.at(-1)].filter(Boolean).join('/')
    return { event, address, qos: 1 as const, retain: role === 'reference' }
  })
  return draftChannel(answers, isKafka, events[0]?.subject, entries)
}
