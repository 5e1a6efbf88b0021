import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { templateVariables } from '@/lib/model/templates'
import { channelsOfSchema, entriesOf, schemasOnChannel } from '@/lib/model/topology'
import { StructureDocument } from '@/lib/sources/structure-document'
import { at, defineRule, type Place } from '../rule'
import { ofSources } from '../scope/source-scope'

const CLOUDEVENTS_ATTRIBUTE = /^(ce_)?(id|source|subject|time|type)$/

function* templatesFor(catalog: Catalog, schema: Schema): Generator<[template: string | undefined, Place]> {
  const byName = (first: { name: string }, second: { name: string }): number => (first.name < second.name ? -1 : 1)
  for (const event of catalog.dependentsOf(keyOf(schema), 'Event').sort(byName)) {
    if (event.schema === schema.name) yield [event.subject, at(event, 'subject')]
  }
  for (const channel of channelsOfSchema(catalog, schema.name).sort(byName)) {
    for (const [index, entry] of entriesOf(channel).entries()) {
      const event = catalog.get('Event', entry.event)
      if ((entry.schema ?? event?.schema) !== schema.name) continue
      yield [entry.subject ?? event?.subject, at(channel, 'events', index, 'subject')]
      yield [entry.key ?? channel.key, at(channel, 'events', index, 'key')]
    }
  }
}

/** Absent where the schema cannot be read. An alternate name does not count. */
function fieldsOf(catalog: Catalog, schema: Schema): Set<string> | undefined {
  const inspected = inspectVersion(catalog, schema.name)
  if (!inspected?.usable) return undefined
  const document = StructureDocument.of(schema)
  const paths = inspected.fields.filter(({ depth }) => !document || depth > 0).map(({ path }) => path)
  return new Set([...paths, ...(document?.propertiesOf(document.root).keys() ?? [])])
}

export const templateField = defineRule({
  id: 'template/field',
  requires:
    'Each variable of a key or subject template is, to the letter, a field of the payload. A CloudEvents attribute in its place is a warning.',
  why: 'A consumer cannot work out the key from the event, and a generator cannot fill it in.',
  *check(scope) {
    const { catalog } = scope
    const [events, channels] = [ofSources(scope, 'Event'), ofSources(scope, 'Channel')]
    const inScope = new Set([...events, ...channels].map(keyOf))
    const names = new Set([
      ...events.map(({ schema }) => schema),
      ...channels.flatMap((channel) => schemasOnChannel(catalog, channel)),
    ])

    for (const schema of [...names].flatMap((name) => catalog.get('Schema', name) ?? [])) {
      // One finding for each schema and variable, at the first template that uses it.
      const firsts = new Map<string, Place>()
      for (const [template, place] of templatesFor(catalog, schema)) {
        for (const variable of templateVariables(template)) if (!firsts.has(variable)) firsts.set(variable, place)
      }
      const fields = firsts.size > 0 ? fieldsOf(catalog, schema) : undefined
      for (const [variable, place] of fields ? firsts : []) {
        if (fields?.has(variable) || !inScope.has(place.resource)) continue
        yield {
          at: place,
          about: `${schema.name} ${variable}`,
          field: variable,
          severity: CLOUDEVENTS_ATTRIBUTE.test(variable) ? 'warning' : undefined,
          message: `The template uses {${variable}}, which is not a field of ${schema.name}.`,
          fix: 'Add the field, or use the name that the schema has.',
        }
      }
    }
  },
})
