import { toPointer } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'
import { appendTo } from '@/lib/model/list-map'
import { asText } from './exact-json'
import { type Manifest, mergedValue, type Message, ownValue, spellingIn } from './manifest'
import type { Namer } from './namer'
import type { ImportedSchema } from './read-schemas'
import { SPELLINGS } from './vocabulary'

export interface ImportedEvent {
  resource: Event
  /** The first defines the event; the rest are its variants. */
  messages: [Message, ...Message[]]
}

function typeOf(message: Message): string | undefined {
  return asText(mergedValue(message, SPELLINGS.type)) || undefined
}

function checkSchemaReference(manifest: Manifest, message: Message, schema: ImportedSchema | undefined): void {
  const reference = asText(ownValue(message, SPELLINGS.schema))
  if (reference === undefined) return
  const flag = (rule: `xregistry/${string}`, text: string): void =>
    void manifest.flaws.push({
      rule,
      pointer: message.pointer + toPointer(spellingIn(message, SPELLINGS.schema) ?? []),
      message: text,
    })
  const version = /\/versions\/([^/:#]+)/.exec(reference)?.[1]
  if (schema && version !== undefined && version !== schema.current.entry.id) {
    flag(
      'xregistry/pinned-version',
      `${message.id} names version ${version} of its schema. The catalog shows the default.`,
    )
  }
  if (manifest.schemaOf(message)) return
  if (/^#?\//.test(reference)) {
    flag('xregistry/dangling-reference', `The schema of ${message.id}, "${reference}", is not in this manifest.`)
  } else {
    flag('xregistry/external-schema', `The schema of ${message.id} is only a link, which is never followed.`)
  }
}

/** One event for each CloudEvents type. */
export function readEvents(manifest: Manifest, schemas: Map<string, ImportedSchema>, namer: Namer): ImportedEvent[] {
  const schemaOf = (message: Message): ImportedSchema | undefined =>
    schemas.get(manifest.schemaOf(message)?.pointer ?? '')
  const byType = new Map<string, ImportedEvent['messages']>()
  for (const message of [...manifest.messages.values()].sort((first, second) => first.depth - second.depth)) {
    checkSchemaReference(manifest, message, schemaOf(message))
    const type = typeOf(message)
    if (type !== undefined) appendTo(byType, type, message)
  }

  return Array.from(byType, ([type, messages]) => {
    const [home] = messages
    const name = namer.name('Event', [type])
    const schema = messages.map(schemaOf).find(Boolean)
    const twins = schema?.twins.map(({ resource }) => resource.name) ?? []
    const resource = namer.resource<'Event'>({
      kind: 'Event',
      name,
      description: asText(mergedValue(home, SPELLINGS.description)),
      type: name === type ? undefined : type,
      source: asText(mergedValue(home, SPELLINGS.source)),
      subject: asText(mergedValue(home, SPELLINGS.subject)),
      schema: schema?.resource.name,
      alternateSchemas: twins.length > 0 ? twins : undefined,
      contentType: asText(mergedValue(home, SPELLINGS.contentType)),
      group: home.group.id,
    })
    return { resource, messages }
  })
}
