import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import type { Source } from '@/lib/model/kinds/source'
import { groupBy } from '@/lib/model/list-map'
import { templateVariables } from '@/lib/model/templates'
import { eventsOfSource } from '@/lib/sources/membership'
import { contractOf, contractSchemaOf } from '../channel-contract'
import type { ContractSchema } from '../contract-terms'
import { typeScriptLiteral } from '../snippets/literals'
import { indented } from '../snippets/snippet'
import { deliveriesOf, type Delivery } from './deliveries'
import { PayloadTypes } from './payload-types'
import { docComment, identifiers, literal, propertyName } from './typescript-text'

const PREAMBLE = `import { createProducer } from 'evseal/runtime'
import type { ChannelContract, ContractSchema, EncodingOptions, Send } from 'evseal/runtime'

export { binary, structured } from 'evseal/runtime'
export type { CloudEvent, Encoded, OutgoingRecord as Outgoing, Send } from 'evseal/runtime'

function publisher(contract: ChannelContract, send: Send, options: EncodingOptions) {
  const producer = createProducer({ ...options, contract, send })
  return async (name: string, data: unknown, variables?: Record<string, string | number | undefined>) => {
    await producer.publish(name, data, { variables })
  }
}`

/** The names that the module declares or needs, which no payload's type may take. */
const RESERVED =
  'ChannelContract CloudEvent ContractSchema Encoded EncodingOptions Outgoing Send Array Promise Record Uint8Array createProducer'.split(
    ' ',
  )

const dataLiteral = (value: unknown): string => typeScriptLiteral(JSON.parse(literal(value)))

function methodOf(
  catalog: Catalog,
  { event, schema, subject, topic, key }: Delivery,
  name: string,
  dataType: string,
): string {
  const fields = (schema === undefined ? undefined : inspectVersion(catalog, schema)?.fields) ?? []
  const variables = new Set([event.source || '{source}', subject, topic, key].flatMap(templateVariables))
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
      publish(${literal(name)}, data${argument}),`
}

/** One TypeScript module with a type for each payload, and for each channel a producer with a method for each event. */
export function writeProducers(catalog: Catalog, source: Source): string {
  const identifier = identifiers(RESERVED)
  const types = new PayloadTypes(catalog, identifier)
  const deliveries = eventsOfSource(catalog, source).flatMap((event) => deliveriesOf(catalog, event))
  const byChannel = groupBy(deliveries, ({ channel }) => channel)

  const schemas = new Map<string, ContractSchema>()
  const producers = Array.from(byChannel, ([channel, deliveries]) => {
    const { schemas: _, ...terms } = contractOf(catalog, channel, deliveries)
    const methodName = identifiers()
    // A channel may carry one event in several ways, so each goes by the name of its method.
    const events = terms.events.map(({ alternateSchemas: _, ...event }) => ({
      ...event,
      name: methodName(event.type.split('.').at(-1) ?? '', 'send'),
    }))
    for (const { schema } of events) {
      if (schema === undefined) continue
      const { versions, ...rest } = contractSchemaOf(catalog, schema)
      schemas.set(schema, { ...rest, versions: versions.slice(-1) })
    }
    const methods = deliveries.map((delivery, at) =>
      methodOf(catalog, delivery, events[at]?.name ?? '', types.of(delivery.schema)),
    )
    const about = channel
      ? (channel.description ?? `Sends to ${channel.name}.`)
      : 'Makes the events that no endpoint carries.'
    return `${docComment(about)}export function ${identifier(channel?.name ?? '', 'create', 'Producer')}(send: Send, options: EncodingOptions = {}) {
${indented(`const contract = ${dataLiteral({ ...terms, events })}`, 2)}
  const publish = publisher({ ...contract, schemas }, send, options)
  return {
${methods.join('\n')}
  }
}`
  })
  const notice = docComment(
    `Written by "evseal generate" from the manifest ${source.name}. Edit that, and not this file.`,
  )
  const texts = `const schemas: ContractSchema[] = ${dataLiteral([...schemas.values()])}`
  return `${[notice.trim(), PREAMBLE, ...types.declarations(), texts, ...producers].join('\n\n')}\n`
}
