import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Field } from '@/lib/formats/format'
import type { Catalog } from '@/lib/model/catalog'
import type { Event } from '@/lib/model/kinds/event'
import type { Source } from '@/lib/model/kinds/source'
import { topicFilterOf } from '@/lib/model/templates'
import { eventsOfSource } from '@/lib/sources/membership'
import { exactCloudEventExample } from '../cloud-event-example'
import { withoutMarks } from '../exact-numbers'
import { hitListMarkdown } from '../hit-list/write-hit-list'
import { markdownTable, markdownText } from '../markdown'
import { deliveriesOf, type Delivery } from './deliveries'

const NOT_DESCRIBED = '(Not described.)'

const yesOrNo = (value: boolean | undefined): string => (value === undefined ? '' : value ? 'yes' : 'no')
const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`
/** Indented, so that no text can close it. */
const codeBlock = (text: string): string => text.replace(/^/gm, '    ')

function fieldRow({
  path,
  type,
  nullable,
  required,
  unit = '',
  description = NOT_DESCRIBED,
  symbols,
}: Field): string[] {
  return [
    path,
    nullable ? `${type} or null` : type,
    yesOrNo(required),
    unit,
    symbols ? `${description} Values: ${symbols.join(', ')}.` : description,
  ]
}

function eventSections(catalog: Catalog, event: Event): string[] {
  const { name, type = name, role, subject, source } = event
  const schema = event.schema === undefined ? undefined : inspectVersion(catalog, event.schema)
  const routes = deliveriesOf(catalog, event).filter(({ channel }) => channel)
  const facts = Object.entries({ Role: role, Source: source, Subject: subject, Schema: event.schema })
  const where = routes.map(({ protocol = '', topic = '', key = '', qos, retain }) => [
    protocol,
    topic,
    key,
    String(qos ?? ''),
    yesOrNo(retain),
  ])
  return [
    `### ${markdownText(type)}`,
    markdownText(event.description ?? schema?.description ?? NOT_DESCRIBED),
    facts.flatMap(([label, value]) => (value ? `- ${label}: ${markdownText(value)}` : [])).join('\n'),
    where.length > 0 ? markdownTable(['Transport', 'Topic', 'Key', 'QoS', 'Retained'], where) : '',
    schema?.fields.length
      ? markdownTable(['Field', 'Type', 'Required', 'Unit', 'Description'], schema.fields.map(fieldRow))
      : '',
    'For example:',
    codeBlock(withoutMarks(JSON.stringify(exactCloudEventExample(catalog, event), null, 2))),
  ]
}

function commandFor({ protocol, topic = '' }: Delivery): string[] {
  if (protocol === 'kafka') return [`kcat -C -b "$BROKER" -t ${quoted(topic)}`]
  return protocol === 'mqtt' ? [`mosquitto_sub -h "$BROKER" -t ${quoted(topicFilterOf(topic))}`] : []
}

export function writeEventsMarkdown(catalog: Catalog, source: Source): string {
  const events = eventsOfSource(catalog, source)
  const commands = [...new Set(events.flatMap((event) => deliveriesOf(catalog, event)).flatMap(commandFor))]
  const sections = [
    `# Events of ${markdownText(source.name)}`,
    'Written by `evseal docs`. Edit the manifest, and not this file.',
    markdownText(source.description ?? ''),
    ...(commands.length > 0 ? ['## Reading them', codeBlock(commands.join('\n'))] : []),
    '## Events',
    ...events.flatMap((event) => eventSections(catalog, event)),
    source.hitList ? hitListMarkdown(source.hitList).trimEnd() : '## Hit list\n\nThis source has none.',
  ]
  return `${sections.filter(Boolean).join('\n\n')}\n`
}
