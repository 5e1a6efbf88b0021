import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { contentTypeOf } from '@/lib/model/content-type'
import type { Source } from '@/lib/model/kinds/source'
import { eventsOfSource, templateVariables } from '@/lib/sources/membership'
import { deliveriesOf, type Delivery } from './deliveries'
import { PayloadTypes } from './payload-types'
import { PRODUCER_RUNTIME, RUNTIME_NAMES } from './producer-runtime'
import { docComment, identifiers, literal, propertyName } from './typescript-text'

function methodOf(catalog: Catalog, delivery: Delivery, name: string, dataType: string): string {
  const { event, channel: _, schema, ...routing } = delivery
  const { source = '{source}', type = event.name } = event
  const contract = { type, source, ...routing, datacontenttype: contentTypeOf(catalog, { ...event, schema }) }

  const fields = (schema === undefined ? undefined : inspectVersion(catalog, schema)?.fields) ?? []
  const variables = new Set([source, routing.subject, routing.topic, routing.key].flatMap(templateVariables))
  // The caller gives what the payload may lack.
  const asked = [...variables].flatMap((variable) => {
    const field = fields.find(({ path }) => path === variable)
    return field?.required && !field.nullable && field.depth === 0 ? [] : { variable, isOptional: field !== undefined }
  })
  const members = asked.map(
    ({ variable, isOptional }) => `${propertyName(variable)}${isOptional ? '?' : ''}: string | number`,
  )
  const optional = asked.every(({ isOptional }) => isOptional) ? '?' : ''
  const [parameter, argument] =
    asked.length > 0 ? [`, variables${optional}: { ${members.join('; ')} }`, ', variables'] : ['', '']
  return `${docComment(event.description, '    ')}    ${name}: (data: ${dataType}${parameter}): Promise<void> =>
      publish(send, ${literal(contract)}, data${argument}),`
}

/** One TypeScript module with a type for each payload, and for each channel a producer with a method for each event. */
export function writeProducers(catalog: Catalog, source: Source): string {
  const identifier = identifiers(RUNTIME_NAMES)
  const types = new PayloadTypes(catalog, identifier)
  const byChannel = new Map<Delivery['channel'], Delivery[]>()
  for (const delivery of eventsOfSource(catalog, source).flatMap((event) => deliveriesOf(catalog, event)))
    byChannel.set(delivery.channel, [...(byChannel.get(delivery.channel) ?? []), delivery])

  const producers = Array.from(byChannel, ([channel, deliveries]) => {
    const methodName = identifiers()
    const methods = deliveries.map((delivery) => {
      const { name, type = name } = delivery.event
      return methodOf(catalog, delivery, methodName(type.split('.').at(-1) ?? '', 'send'), types.of(delivery.schema))
    })
    const name = identifier(channel?.name ?? '', 'create', 'Producer')
    const about = channel
      ? (channel.description ?? `Sends to ${channel.name}.`)
      : 'Makes the events that no endpoint carries.'
    return `${docComment(about)}export function ${name}(send: Send) {\n  return {\n${methods.join('\n')}\n  }\n}`
  })
  const notice = docComment(
    `Written by "evseal generate" from the manifest ${source.name}. Edit that, and not this file.`,
  )
  return `${[notice.trim(), PRODUCER_RUNTIME, ...types.declarations(), ...producers].join('\n\n')}\n`
}
