import { wordsOf } from '@/lib/formats/renames'
import type { DocumentedField, HitListRow } from '@/lib/model/kinds/hit-list'
import { numberedName } from '@/lib/model/numbered-name'
import { capitalised } from '@/lib/model/prose'
import { differenceBetween } from './discrepancies'
import { documentedFields, emptyObservation, type Observation, observationOf, typesOf } from './observation'
import { addressVariables } from './rows'

interface Level {
  hasValue: boolean
  hasNull: boolean
}

/** One field as both schemas will have it, which is what keeps the twins alike. */
interface Drafted {
  name: string
  upstreamKey: string
  typeName: string
  primitives: string[]
  members: Drafted[]
  /** The field itself, then the items of each list within it. Upstream may send one thing where it also sends many. */
  levels: Level[]
  facts: Partial<DocumentedField>
}

const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/
const TEXT_TYPES: [format: string, type: string, RegExp][] = [
  ['date-time', 'datetime', INSTANT],
  ['date', 'date', /^\d{4}-\d\d-\d\d$/],
  ['uuid', 'uuid', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i],
  ['uri', 'uri', /^https?:\/\/[\w\-.~:/?#[\]@!$&'()*+,;=%]+$/],
]
const AVRO_TYPES: Record<string, string> = { int32: 'int', double: 'double', boolean: 'boolean' }

/** Hands out identifiers, each once. */
function namer(spell: (words: string[]) => string): (text: string) => string {
  const taken = new Set<string>()
  return (text) => {
    const words = wordsOf(text.normalize('NFKD').replace(/\p{M}/gu, ''))
      .map((word) => word.replace(/\W/g, ''))
      .filter(Boolean)
    const stem = spell(words.length > 0 ? words : ['field']).replace(/^(?=\d)/, '_')
    const name = numberedName(stem, '_', (wanted) => taken.has(wanted))
    taken.add(name)
    return name
  }
}

function primitivesOf(seen: Observation, { type, format }: Partial<DocumentedField>): string[] {
  const types = typesOf(seen)
  if (types.size === 0 || (types.has('integer') && type === 'number')) types.add(type ?? 'string')
  const texts = seen.scalars.filter((value) => typeof value === 'string')
  const textType = TEXT_TYPES.find(([named, , pattern]) =>
    texts.length > 0 ? texts.every((text) => pattern.test(text)) : named === format,
  )
  // JSON Structure writes int64 as text, which upstream's numbers are not.
  const isInt32 =
    !types.has('number') &&
    format !== 'int64' &&
    seen.scalars.every((value) => typeof value !== 'number' || Math.abs(value) < 2 ** 31)
  const spelled = {
    string: textType?.[1] ?? 'string',
    integer: isInt32 ? 'int32' : 'double',
    number: 'double',
    boolean: 'boolean',
    object: 'object',
  }
  return [...new Set(Array.from(types, (found) => spelled[found]))]
}

function draftMembers(
  holder: Observation,
  documented: Map<string, DocumentedField>,
  prefix: string,
  typeName: (text: string) => string,
): Drafted[] {
  const fieldName = namer((words) => words.join('_'))
  const documentedKeys = [...documented.keys()]
    .filter((path) => path.startsWith(prefix) && !path.includes('.', prefix.length))
    .map((path) => path.slice(prefix.length))
  return Array.from(new Set([...holder.members.keys(), ...documentedKeys]), (upstreamKey) => {
    const seen = holder.members.get(upstreamKey) ?? emptyObservation()
    const said: Partial<DocumentedField> = documented.get(prefix + upstreamKey) ?? {}
    // What a sample contradicts is left out, or the schema would refuse real data.
    const isContradicted = differenceBetween({ ...said, path: '', nullable: true }, seen) !== undefined
    const depth = seen.valueDepths.size > 0 ? seen.listDepth : Math.max(seen.listDepth, Number(!!said.isList))
    // Avro has no field that is optional and not nullable.
    const isOptional = !!said.nullable || seen.occurrences < Math.max(holder.objects, 1)
    return {
      name: fieldName(upstreamKey),
      upstreamKey,
      typeName: typeName(upstreamKey),
      primitives: primitivesOf(seen, said),
      members: draftMembers(seen, documented, `${prefix}${upstreamKey}.`, typeName),
      levels: Array.from({ length: depth + 1 }, (_, at) => ({
        hasValue: at === depth || seen.valueDepths.has(at),
        hasNull: seen.nullDepths.has(at) || (at === 0 && isOptional),
      })),
      facts: isContradicted ? { description: said.description, unit: said.unit } : said,
    }
  })
}

const union = (members: unknown[]): unknown => (members.length === 1 ? members[0] : members)
const isNullable = ({ levels }: Drafted): boolean => !!levels[0]?.hasNull

class StructureWriter {
  readonly definitions: Record<string, object> = {}
  readonly uses = new Set<string>()

  object(members: Drafted[]): object {
    const required = members.filter((member) => !isNullable(member)).map(({ name }) => name)
    const properties = Object.fromEntries(members.map((member) => [member.name, this.property(member)]))
    return { type: 'object', properties, required }
  }

  private property(field: Drafted): object {
    const { name, upstreamKey, levels, typeName, facts } = field
    const { types, ...measures } = this.value(field)
    const schema = levels.reduceRight<object | undefined>((items, { hasValue, hasNull }, depth) => {
      const list = items && { type: 'array', items }
      if (list && !hasValue && !hasNull) return list
      // A union cannot hold a compound type in place.
      const lists = list ? [this.define(`${typeName}_List${depth || ''}`, list)] : []
      return {
        type: union([...(hasValue ? types : []), ...lists, ...(hasNull ? ['null'] : [])]),
        ...(!list && measures),
      }
    }, undefined)
    if (name !== upstreamKey) this.uses.add('JSONStructureAlternateNames')
    const altnames = name === upstreamKey ? undefined : { upstream: upstreamKey }
    return { ...schema, description: facts.description, altnames }
  }

  private value(field: Drafted): { types: unknown[] } & Partial<DocumentedField> {
    const { primitives, members, typeName, facts } = field
    const { unit, minimum, maximum, values } = facts
    const [only] = primitives.length === 1 ? primitives : []
    const isNumeric = only === 'int32' || only === 'double'
    const isEnumerated = !!values?.length && (only === 'string' || isNumeric)
    const types = primitives.map((type) => {
      if (type === 'object')
        return this.define(
          typeName,
          members.length > 0 ? this.object(members) : { type: 'map', values: { type: 'any' } },
        )
      return isEnumerated ? this.define(typeName, { type, enum: values }) : type
    })
    if (!isNumeric || isEnumerated) return { types }
    if (unit) this.uses.add('JSONStructureUnits')
    if ((minimum ?? maximum) !== undefined) this.uses.add('JSONStructureValidation')
    return { types, unit, minimum, maximum }
  }

  private define(name: string, definition: object): object {
    this.definitions[name] = { name, ...definition }
    return { $ref: `#/definitions/${name}` }
  }
}

function avroFields(fields: Drafted[]): object[] {
  return fields.map((field) => {
    const { name, typeName, primitives, members, levels, facts } = field
    const object =
      members.length > 0
        ? { type: 'record', name: typeName, fields: avroFields(members) }
        : { type: 'map', values: 'string' }
    // Avro defines a record where it first stands, and names it from then on.
    const first = levels.findIndex(({ hasValue }) => hasValue)
    const type = levels.reduceRight<unknown>((items, { hasValue, hasNull }, depth) => {
      const compound = depth > first && members.length > 0 ? typeName : object
      const values = new Set(primitives.map((one) => (one === 'object' ? compound : (AVRO_TYPES[one] ?? 'string'))))
      return union([
        ...(hasNull ? ['null'] : []),
        ...(hasValue ? values : []),
        ...(items ? [{ type: 'array', items }] : []),
      ])
    }, undefined)
    return { name, type, ...(isNullable(field) && { default: null }), doc: facts.description, unit: facts.unit }
  })
}

/** The paths of the single values that every record has. */
function keysAmong(fields: Drafted[]): string[] {
  const steady = fields.filter((field) => !isNullable(field) && field.levels.length === 1)
  return [
    ...steady.filter(({ primitives }) => !primitives.includes('object')).map(({ name }) => name),
    ...steady
      .filter(({ primitives }) => primitives.length === 1)
      .flatMap(({ name, members }) => keysAmong(members).map((path) => `${name}.${path}`)),
  ]
}

/** The variables of a row's address, as fields that the bridge fills in. */
function addressFields(row: HitListRow, members: Drafted[]): Drafted[] {
  const fieldName = namer((words) => words.join('_'))
  const levels = [{ hasValue: true, hasNull: false }]
  return addressVariables(row)
    .map((upstreamKey) => ({
      name: fieldName(upstreamKey),
      upstreamKey,
      typeName: '',
      primitives: ['string'],
      members: [],
      levels,
      facts: {},
    }))
    .filter(({ name }) => !members.some((member) => member.name === name))
}

export interface DraftedSchemas {
  structure: string
  avro: string
  /** What could be the key. A variable of the address becomes a field once it is chosen. */
  keys: string[]
}

/** A JSON Structure schema and its Avro twin, from upstream's documentation and all samples. No description is made up. */
export function draftSchemas(row: HitListRow, type: string, key?: string): DraftedSchemas {
  const typeName = namer((words) => words.map(capitalised).join(''))
  const segments = type.split('.')
  const name = typeName(segments.pop() ?? '')
  const sent = draftMembers(observationOf(row), documentedFields(row), '', typeName)
  const addressed = addressFields(row, sent)
  const members = [...addressed.filter((field) => field.name === key), ...sent]
  const description = row.documented?.find(({ path }) => path === row.records)?.description ?? row.summary

  const writer = new StructureWriter()
  const root = writer.object(members)
  const structure = {
    $schema: 'https://json-structure.org/meta/extended/v0/#',
    $id: `urn:event:${encodeURIComponent(type)}`,
    $uses: writer.uses.size > 0 ? [...writer.uses].sort() : undefined,
    name,
    description,
    ...root,
    definitions: Object.keys(writer.definitions).length > 0 ? writer.definitions : undefined,
  }
  const namespace =
    segments.map((segment) => segment.replace(/\W/g, '_').replace(/^(?=\d|$)/, '_')).join('.') || undefined
  const avro = { type: 'record', name, namespace, doc: description, fields: avroFields(members) }
  const text = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`
  return {
    structure: text(structure),
    avro: text(avro),
    keys: keysAmong([...addressed, ...sent]),
  }
}
