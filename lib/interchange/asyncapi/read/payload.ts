import { detectFormat } from '@/lib/formats/detect'
import { parseJson } from '@/lib/formats/json-text'
import type { FilePlace } from '@/lib/model/catalog-input'
import { canonicalJson, digestOf } from '@/lib/model/digest'
import { isJsonObject, type Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { type FormatName, JSON_SCHEMA_DRAFTS } from '@/lib/model/schema-terms'
import { stringifyExact, withExactNumbers } from '../../exact-numbers'
import { toName } from '../../names'
import { resolvePath } from '../../paths'
import { namesIn } from '../../schema-files/imports'
import { locateInSchema } from '../../schema-files/read'
import { wellFormedJson } from '../components'
import type { WrittenSchema } from '../hints'
import { type Bundle, bundleAvro, bundleJsonSchema, bundleJsonStructure, type Dialect, originOf } from './bundle'
import { type Part, placeOf, type Spot } from './part'
import { referenceIn } from './references'

/** A schema that stands by itself, but for its `dependencies`. */
export interface Payload extends Omit<WrittenSchema, 'name'> {
  /** The same for two payloads that differ only in layout. */
  identity: string
  dependencies: (WrittenSchema & Pick<Payload, 'locate'>)[]
  locate(pointer: string): FilePlace
}

export interface ReadPayload {
  payload?: Payload
  /** What could not be read of it. */
  gaps: string[]
}

const FORMATS: [RegExp, FormatName][] = [
  [/avro/, 'avro'],
  [/protobuf/, 'protobuf'],
  [/json-?structure/, 'json-structure'],
  [/asyncapi|openapi|schema\+(json|yaml)/, 'json-schema'],
]

export function identityOfText({ format, text }: Pick<Payload, 'format' | 'text'>): string {
  const value = format === 'protobuf' ? undefined : parseJson(text).value
  return `${format} ${value === undefined ? text.trim() : canonicalJson(withExactNumbers(text, value))}`
}

/** The same before and after the payload is written as YAML. */
export function digestOfPayload({ identity }: Payload): string {
  return digestOf({ identity: wellFormedJson(identity) }).slice(0, 16)
}

/** An import is relative to an include folder, which no file names, so each folder above the file is tried. */
export function protobufImportPaths(from: string, name: string): string[] {
  if (/^[\\/]/.test(name)) return []
  return from.split('/').map((_, level) => resolvePath(from, '../'.repeat(level) + name))
}

/** A schema that is written as a string: a whole file, or a block in the document. */
function textLocator(spot: Spot, format: FormatName, text: string): Payload['locate'] {
  return (pointer) => {
    const { isSchemaText: _, ...inText } = locateInSchema({ path: spot.tree.path, format, text }, pointer)
    if (spot.pointer === '') return inText
    const file = spot.tree.path
    const { line = 1, endLine = line, column = 1 } = spot.tree.locate(spot.pointer) ?? {}
    const inBlock = line + (inText.line ?? 1)
    return inBlock <= endLine ? { file, line: inBlock, column: 1 } : { file, line, column }
  }
}

function protobufPayload(part: Part, text: string): Payload {
  const dependencies = new Map<string, Payload['dependencies'][number]>()
  const referencesOf = (from: string, source: string): WrittenSchema['references'] => {
    const references = namesIn('protobuf', source).imports.flatMap((name) => {
      const tree = protobufImportPaths(from, name).map(part.references.open).find(Boolean)
      if (!tree || 'rule' in tree || typeof tree.document !== 'string') return []
      if (!dependencies.has(name)) {
        const locate = textLocator({ tree, pointer: '', value: tree.document }, 'protobuf', tree.document)
        const dependency = { name: toName(name), format: 'protobuf' as const, text: tree.document, locate }
        dependencies.set(name, dependency)
        Object.assign(dependency, { references: referencesOf(tree.path, tree.document) })
      }
      return { name, schema: toName(name) }
    })
    return references.length > 0 ? references : undefined
  }
  const source = { format: 'protobuf' as const, text, references: referencesOf(part.spot.tree.path, text) }
  const locate = textLocator(part.spot, 'protobuf', text)
  return { ...source, identity: identityOfText(source), dependencies: [...dependencies.values()], locate }
}

function bundleOf(part: Part, format: FormatName, label: string): Bundle & Pick<Payload, 'draft'> {
  const { spot, references } = part
  if (format === 'avro') return bundleAvro(spot, references)
  if (format === 'json-structure') return bundleJsonStructure(spot)
  const stated = part.get('$schema').text ?? label
  const draft = JSON_SCHEMA_DRAFTS.find((known) => known !== 'draft-07' && stated.includes(known))
  const isModern = draft?.startsWith('20') || /openapi.*version=3\.[1-9]/.test(label)
  const dialect: Dialect = isModern ? 'modern' : label.includes('openapi') ? 'openapi' : 'draft-07'
  return { ...bundleJsonSchema(spot, references, dialect), draft: draft ?? (isModern ? '2020-12' : undefined) }
}

function formatOf({ spot: { tree, pointer, value } }: Part, label: string): FormatName | undefined {
  if (label) return FORMATS.find(([pattern]) => pattern.test(label))?.[1]
  // With no schemaFormat it should be JSON Schema, but a file's name or an Avro record leaves no doubt.
  const looks: Json | undefined = isJsonObject(value)
    ? { type: value.type ?? null, $schema: value.$schema ?? null }
    : {}
  return detectFormat(pointer === '' ? tree.path : '', JSON.stringify(looks)) ?? 'json-schema'
}

/** `payload` is a schema, or in 3.x a `schemaFormat` with a `schema`. In 2.x the message has the `schemaFormat`. */
export function readPayload(payload: Part, formatOfMessage?: Part): ReadPayload {
  const isWrapped = payload.get('schemaFormat').text !== undefined || payload.get('schema').written.value !== undefined
  const part = isWrapped ? payload.get('schema') : payload
  const stated = isWrapped ? payload.get('schemaFormat') : formatOfMessage
  const { value } = part
  if (value === undefined) return { gaps: [referenceIn(part.written.value) ?? []].flat() }

  const label = stated?.text?.toLowerCase() ?? ''
  const format = formatOf(part, label)
  if (!format) {
    const message = `evseal does not read the schema format ${stated?.text}, so this message has no schema.`
    stated?.flag('warning', message, 'Use JSON Schema, Avro, Protobuf or JSON Structure.', 'asyncapi/unsupported')
    return { gaps: [canonicalJson(value)] }
  }
  if (format === 'protobuf') {
    if (typeof value === 'string') return { payload: protobufPayload(part, value), gaps: [] }
    part.flag('error', 'A Protobuf schema is its text, or a reference to a .proto file.')
    return { gaps: [] }
  }
  if (typeof value === 'string' && /^\s*[{[]/.test(value)) {
    const source = { format, text: value }
    const locate = textLocator(part.spot, format, value)
    return { payload: { ...source, identity: identityOfText(source), dependencies: [], locate }, gaps: [] }
  }

  if (part.references.allowance < 0) return { gaps: [] }
  const { value: schema, draft, gaps, origins } = bundleOf(part, format, label)
  if (format === 'avro' && gaps.length > 0) return { gaps }
  const text = stringifyExact(schema)
  if ((part.references.allowance -= text.length) < 0) {
    const message = `With all that they refer to, the payloads are over ${LIMITS.payloadsLength} characters long.`
    part.flag('error', message, 'Import fewer documents at a time.')
  }
  if (text.length > LIMITS.schemaLength) {
    part.flag('error', `With all that it refers to, this payload is over ${LIMITS.schemaLength} characters long.`)
    return { gaps }
  }
  const locate: Payload['locate'] = (pointer) => placeOf(originOf({ origins }, pointer) ?? part.spot)
  const identity = `${format} ${canonicalJson(schema)}`
  return { payload: { format, text, draft, identity, dependencies: [], locate }, gaps }
}
