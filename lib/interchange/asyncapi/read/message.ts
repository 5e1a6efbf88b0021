import { canonicalJson } from '@/lib/model/digest'
import { fromPointer, type Json } from '@/lib/model/json'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import { withExactNumbers, withRoundedNumbers } from '../../exact-numbers'
import { roundedNumber } from '../../file-findings'
import { baseName } from '../../paths'
import { KEY_SENTENCE, SUBJECT_STRATEGIES } from '../bindings'
import { TEMPLATE_SENTENCE } from '../cloudevents-headers'
import { GENERATED_EXAMPLE, type MessageHints, messageHints, type WrittenSchema } from '../hints'
import { childOf, type Part } from './part'
import { digestOfPayload, identityOfText, type Payload, type ReadPayload, readPayload } from './payload'

export interface ApiMessage extends ReadPayload {
  part: Part
  /** What the document calls it. */
  label: string
  /** Whether the label is the message's own, and not only a key that this document files it under. */
  isNamed: boolean
  /** Its name in the catalog, once that is known. */
  name?: string
  hints: MessageHints
  event: Pick<Event, 'type' | 'source' | 'subject' | 'description' | 'contentType' | 'examples'>
  isDeprecated: boolean
  /** Its payload is no longer what was exported, or what the base had. */
  isEdited: boolean
  requiredHeaders: string[]
  /** A template of payload fields. */
  key?: string
  /** The key's schema, without its prose. */
  keyShape?: string
  subjectNaming?: Channel['subjectNaming']
}

export interface MessageContext {
  isV2: boolean
  defaultContentType?: string
  schemas: ReadonlyMap<string, WrittenSchema>
}

const PREFIXES = ['ce_', 'ce-', 'cloudevents_', 'cloudevents:', '']
const PROSE = new Set(['title', 'description', 'doc', 'example', 'examples'])

/** The one value that a schema allows. */
export function constantOf(schema: Part): string | undefined {
  if (!schema.isMapping) return schema.text
  const [only, ...others] = schema.get('enum').items()
  return schema.get('const').text ?? (others.length === 0 ? only?.text : undefined)
}

function cloudEventsAttributes(headers: Part[]): Pick<Event, 'type' | 'source' | 'subject'> {
  const properties = headers.flatMap((part) => part.get('properties').entries())
  const has = (name: string): Part[] => properties.flatMap(([key, part]) => (key.toLowerCase() === name ? part : []))
  const prefix = PREFIXES.find((known) => has(known ? `${known}type` : 'specversion').length > 0)
  const attribute = (name: string): string | undefined =>
    (prefix === undefined ? [] : has(prefix + name))
      .map((part) => constantOf(part) ?? TEMPLATE_SENTENCE.exec(part.get('description').text ?? '')?.[1])
      .find(Boolean)
  return { type: attribute('type'), source: attribute('source'), subject: attribute('subject') }
}

function examplesOf(message: Part): Event['examples'] {
  const examples = message
    .get('examples')
    .items()
    .filter((example) => example.get('summary').text !== GENERATED_EXAMPLE)
    .flatMap((example) => {
      const [name, { value, spot }] = [example.get('name').text, example.get('payload')]
      if (value === undefined) return []
      const data = withRoundedNumbers(value, (digits, path) =>
        example.references.report(path.reduce(childOf, spot), roundedNumber(digits)),
      )
      return { ...(name && { name }), data }
    })
  return examples.length > 0 ? examples : undefined
}

function keyShapeOf(key: Part): string | undefined {
  if (key.written.value === undefined) return undefined
  const text = readPayload(key).payload?.text
  const withoutProse = (name: string, member: Json): Json | undefined =>
    PROSE.has(name) && (typeof member !== 'object' || Array.isArray(member)) ? undefined : member
  if (!text || !/^[{[]/.test(text)) return canonicalJson(key.written.value)
  const exact = withExactNumbers(text, JSON.parse(text) as Json)
  return canonicalJson(JSON.parse(JSON.stringify(exact), withoutProse))
}

/** The schema that an exported payload was translated from, unless the payload has been edited since. */
function originalOf(payload: Payload, hints: MessageHints, { schemas }: MessageContext): Payload | undefined {
  const original = schemas.get(hints.schema ?? '')
  if (!original || hints.digest !== digestOfPayload(payload)) return undefined
  const all = new Set([original])
  for (const { references = [] } of all) for (const { schema } of references) all.add(schemas.get(schema) ?? original)
  const locate: Payload['locate'] = () => payload.locate('')
  const dependencies = [...all].slice(1).map((schema) => ({ ...schema, locate }))
  const { format, text, draft, references } = original
  return { format, text, draft, references, identity: identityOfText(original), dependencies, locate }
}

/** `key` is what the channel or operation files it under. */
export function readMessage(written: Part, key: string, context: MessageContext): ApiMessage {
  const part = written.withTraits(context.isV2)
  const hints = part.hints(messageHints)
  const schema = part.get('headers', 'schema').or(part.get('headers'))
  const headers = [schema, ...schema.get('allOf').items()]
  const attributes = cloudEventsAttributes(headers)
  const { tree, pointer } = written.spot
  const [id = baseName(tree.path).replace(/\.\w+$/, ''), ...above] = fromPointer(pointer).reverse()
  const isShared = written.spot !== written.written && !above.includes('channels')
  const own = attributes.type ?? part.get('name').text ?? part.get('messageId').text ?? (isShared ? id : undefined)

  const { payload, gaps } = readPayload(part.get('payload'), part.get('schemaFormat'))
  const original = payload && originalOf(payload, hints, context)
  const kafka = part.get('bindings', 'kafka')
  const strategy = kafka.get('schemaLookupStrategy').text
  return {
    part: written,
    label: own ?? key,
    isNamed: own !== undefined,
    name: hints.name,
    hints,
    event: {
      ...attributes,
      description: part.get('description').text ?? part.get('summary').text ?? part.get('title').text,
      contentType: part.get('contentType').text ?? context.defaultContentType,
      examples: examplesOf(part),
    },
    isDeprecated: part.get('deprecated').value === true,
    isEdited: hints.digest !== undefined && !original,
    payload: original ?? payload,
    gaps,
    requiredHeaders: headers.flatMap((one) => one.get('required').items()).flatMap(({ text }) => text ?? []),
    key: KEY_SENTENCE.exec(kafka.get('key', 'description').text ?? '')?.[1],
    keyShape: keyShapeOf(kafka.get('key')),
    subjectNaming: Object.entries(SUBJECT_STRATEGIES).find(([, name]) => name === strategy)?.[0] as 'topic' | undefined,
  }
}
