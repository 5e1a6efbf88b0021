import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { ParseResult, SchemaSource } from '../format'
import { parseJson } from '../json-text'
import { nearestName, Problems } from '../problems'
import { measureOf } from './annotations'
import { checkDefaults } from './defaults'
import {
  NAME,
  NAME_RULE,
  NO_ALIASES,
  qualify,
  readAliases,
  readDefinition,
  readEnum,
  readFixed,
  readLogical,
  shortName,
} from './definitions'
import { commonType, NULL, PRIMITIVES } from './primitives'
import {
  branchKey,
  PRIMITIVE_KINDS,
  type AvroSchema,
  type AvroType,
  type Branch,
  type Definition,
  type NamedType,
  type RecordField,
  type RecordType,
  type UnionType,
} from './types'

const COMPLEX_KINDS = new Set<Json | undefined>(['record', 'error', 'enum', 'fixed', 'array', 'map'])
const ORDERS: Json[] = ['ascending', 'descending', 'ignore']
/** What other schema languages call Avro's types. */
const FOREIGN_NAMES = new Map(
  Object.entries({ integer: 'int', number: 'double', bool: 'boolean', object: 'record', text: 'string' }),
)
/** Stands in for a type that could not be read, so that the rest is still checked. */
const BROKEN: Branch = { ...NULL }

class Parser {
  readonly problems = new Problems()
  readonly records: RecordType[] = []
  private readonly named = new Map<string, NamedType>()
  private unreadReferences?: Map<string, string>
  private depth = 0

  constructor(private readonly references: Record<string, string> = {}) {}

  type(json: Json | undefined, namespace: string, pointer: string): AvroType {
    const common = commonType(json)
    if (common) return common
    // One text is already within the limit, but a chain of references adds up.
    if (this.depth > LIMITS.nesting) return this.broken(pointer, `Nesting is limited to ${LIMITS.nesting} levels.`)
    this.depth++
    let type: AvroType
    if (typeof json === 'string') type = this.lookUp(json, namespace, pointer)
    else if (Array.isArray(json)) type = this.union(json, namespace, pointer)
    else if (isJsonObject(json)) type = this.declaration(json, namespace, pointer)
    else if (json === undefined) type = this.broken(pointer, `"${pointer.split('/').at(-1)}" is missing here.`)
    else type = this.broken(pointer, `${json} is not a type.`, json === null ? 'Write "null" in quotes.' : undefined)
    this.depth--
    return type
  }

  private declaration(json: JsonObject, namespace: string, pointer: string): AvroType {
    const { type: kind } = json
    const primitive = PRIMITIVES.get(kind)
    if (primitive) {
      const logical = readLogical(json, primitive.kind, pointer, this.problems)
      return logical ? { kind: primitive.kind, logical } : primitive
    }
    if (kind === 'array') return { kind, items: this.type(json.items, namespace, `${pointer}/items`) }
    if (kind === 'map') return { kind, items: this.type(json.values, namespace, `${pointer}/values`) }
    if (COMPLEX_KINDS.has(kind)) {
      const definition = readDefinition(json, namespace, pointer, this.problems)
      if (kind === 'enum') return this.define(readEnum(definition, this.problems))
      return kind === 'fixed' ? this.define(readFixed(definition, this.problems)) : this.record(definition)
    }
    if (typeof kind === 'object' && kind !== null) {
      const fix = 'Put the inner type in place of the object around it.'
      this.problems.error(`${pointer}/type`, 'Outside a field, "type" must be the name of a type.', fix)
    }
    return this.type(kind, namespace, `${pointer}/type`)
  }

  private union(json: Json[], namespace: string, pointer: string): UnionType {
    const branches: Branch[] = []
    const branchesByKey = new Map<string, Branch>()
    json.forEach((written, index) => {
      const branch = commonType(written) ?? this.type(written, namespace, `${pointer}/${index}`)
      if (branch.kind === 'union') {
        this.problems.fatal(`${pointer}/${index}`, 'A union cannot hold another union.', 'List all branches in one.')
      } else if (branch !== BROKEN) {
        const key = branchKey(branch)
        if (branchesByKey.has(key)) this.problems.fatal(`${pointer}/${index}`, `This union holds ${key} twice.`)
        branches.push(branch)
        branchesByKey.set(key, branch)
      }
    })
    return { kind: 'union', branches, branchesByKey }
  }

  private record({ name, namespace, fullName, aliases, json, place }: Definition): RecordType {
    const fields: RecordField[] = []
    const fieldsByName = new Map<string, RecordField>()
    const record = this.define({
      kind: 'record',
      name,
      namespace,
      fullName,
      aliases,
      json,
      place,
      fields,
      fieldsByName,
    })
    const pointer = `${place.pointer}/fields`
    const written = Array.isArray(json.fields) ? json.fields : undefined
    if (!written) this.problems.fatal(pointer, `The record "${name}" needs "fields", an array.`)

    written?.forEach((entry, index) => {
      const field = this.field(entry, index, namespace, pointer)
      if (!field) return
      const count = fieldsByName.size
      fields.push(field)
      if (fieldsByName.set(field.name, field).size === count) {
        this.problems.fatal(`${pointer}/${index}/name`, `The record "${name}" has two fields named "${field.name}".`)
      }
    })
    this.records.push(record)
    return record
  }

  /** Runs for every field, so it builds a pointer only for those that need one. */
  private field(json: Json, index: number, namespace: string, list: string): RecordField | undefined {
    if (!isJsonObject(json) || typeof json.name !== 'string') {
      this.problems.fatal(`${list}/${index}`, 'A field must be an object with a "name" and a "type".')
      return undefined
    }
    const { name, order } = json
    if (!NAME.test(name)) this.problems.error(`${list}/${index}/name`, `"${name}" is not a valid name.`, NAME_RULE)
    if (order !== undefined && !ORDERS.includes(order)) {
      this.problems.error(`${list}/${index}/order`, '"order" must be "ascending", "descending" or "ignore".')
    }
    if (json.logicalType !== undefined) {
      const fix = 'Move it inside the type: "type": {"type": …, "logicalType": …}.'
      this.problems.warning(`${list}/${index}/logicalType`, 'Readers ignore a "logicalType" on a field.', fix)
    }
    const common = commonType(json.type)
    const type = common ?? this.type(json.type, namespace, `${list}/${index}/type`)
    const aliases = json.aliases === undefined ? NO_ALIASES : readAliases(json, `${list}/${index}`, this.problems)
    const measure = measureOf(json, !common)
    return { name, type, index, default: json.default, aliases, unit: measure?.unit, currency: measure?.currency, json }
  }

  private define<T extends NamedType>(type: T): T {
    if (this.named.has(type.fullName)) {
      const fix = `Refer to the first definition by its name, "${type.fullName}".`
      this.problems.fatal(`${type.place.pointer}/name`, `The type "${type.fullName}" is defined twice.`, fix)
    }
    this.named.set(type.fullName, type)
    return type
  }

  private lookUp(name: string, namespace: string, pointer: string): AvroType {
    const fullName = qualify(name, namespace)
    const type = this.named.get(fullName) ?? this.named.get(name) ?? this.readReferences(fullName, name)
    if (type) return type
    if (COMPLEX_KINDS.has(name)) {
      const fix = `Nest it, with its attributes: "type": {"type": "${name}", …}.`
      return this.broken(pointer, `"${name}" by itself is not a type.`, fix)
    }
    const known = this.problems.hasRoom ? [...PRIMITIVE_KINDS, ...this.named.keys()] : []
    const meant =
      FOREIGN_NAMES.get(name) ??
      known.find((other) => shortName(other) === name) ??
      nearestName(name, known) ??
      nearestName(fullName, known)
    const fix = meant ? `Write "${meant}".` : 'Define it before its first use, or add a reference to its schema.'
    return this.broken(pointer, `The type "${name}" is not defined.`, fix)
  }

  /** A reference is usually listed under the name of its type, but may define that type under any name. */
  private readReferences(fullName: string, name: string): NamedType | undefined {
    const unread = (this.unreadReferences ??= new Map(Object.entries(this.references)))
    const mention = shortName(fullName)
    for (const candidates of [[fullName, name], unread.keys()]) {
      for (const reference of candidates) {
        const text = unread.get(reference)
        if (text === undefined || (reference !== fullName && !text.includes(mention))) continue
        unread.delete(reference)
        this.readReference(reference, text)
        const type = this.named.get(fullName) ?? this.named.get(name)
        if (type) return type
      }
    }
    return undefined
  }

  private readReference(reference: string, text: string): void {
    const outer = this.problems.reference
    this.problems.reference = reference
    const { value, problem } = parseJson(text)
    if (problem) this.problems.add(problem)
    else this.type(value, '', '')
    this.problems.reference = outer
  }

  private broken(pointer: string, message: string, fix?: string): Branch {
    this.problems.fatal(pointer, message, fix)
    return BROKEN
  }
}

export function parseAvro({ text, references }: SchemaSource): ParseResult<AvroSchema> {
  const document = parseJson(text)
  if (document.problem) return { problems: [document.problem] }
  const parser = new Parser(references)
  const root = parser.type(document.value, '', '')
  const { problems, records } = parser
  if (problems.isFatal) return { problems: problems.list }
  const schema = { root, records, document }
  checkDefaults(schema, problems)
  return { schema, problems: problems.list }
}
