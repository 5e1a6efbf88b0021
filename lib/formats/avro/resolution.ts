// The specification's rules for pairing a reader's schema with a writer's, and a reader that follows them.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { appendTo } from '@/lib/model/list-map'
import { recordValue } from './record-value'
import {
  branchKey,
  encodeIn,
  isNamed,
  type AvroType,
  type Branch,
  type NamedType,
  type RecordField,
  type RecordType,
  type UnionType,
} from './types'

const PROMOTIONS: Partial<Record<Branch['kind'], Branch['kind'][]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
}

/** Namespaces do not count, except in an alias. */
export function namesMatch(reader: NamedType, writer: NamedType): boolean {
  return reader.name === writer.name || reader.aliases.includes(writer.fullName)
}

function matches(reader: Branch, writer: Branch): boolean {
  if (reader.kind !== writer.kind) return PROMOTIONS[writer.kind]?.includes(reader.kind) ?? false
  if (reader.kind === 'fixed' && writer.kind === 'fixed' && reader.size !== writer.size) return false
  return !isNamed(reader) || namesMatch(reader, writer as NamedType)
}

/** Branches of one short name that are tried. Libraries differ on which they take, and some try only the first. */
const NAMESAKES = 16
const branchesByName = new WeakMap<UnionType, Map<string, Branch[]>>()

/** A union's named branches under their short names and aliases, so that two huge unions pair off in linear time. */
function namedBranches(union: UnionType, writer: NamedType): Branch[] {
  const index = branchesByName.get(union) ?? new Map<string, Branch[]>()
  if (!branchesByName.has(union)) {
    branchesByName.set(union, index)
    for (const branch of union.branches.filter(isNamed)) {
      for (const name of [branch.name, ...branch.aliases]) appendTo(index, name, branch)
    }
  }
  return [writer.fullName, writer.name].flatMap((name) => index.get(name)?.slice(0, NAMESAKES) ?? [])
}

function hasAllFields(reader: Branch, writer: Branch): boolean {
  if (reader.kind !== 'record' || writer.kind !== 'record') return true
  return reader.fields.every((field) => field.default !== undefined || sourcesOf(field, writer).length > 0)
}

/** The branch that reads the writer's: one of the same type, else the first that matches by name or promotion. */
export function readingBranch(reader: AvroType, writer: Branch): Branch | undefined {
  if (reader.kind !== 'union') return matches(reader, writer) ? reader : undefined
  const same = reader.branchesByKey.get(branchKey(writer))
  if (same && matches(same, writer)) return same
  if (!isNamed(writer)) return reader.branches.find((branch) => matches(branch, writer))
  const candidates = namedBranches(reader, writer).filter((branch) => matches(branch, writer))
  return candidates.find((branch) => hasAllFields(branch, writer)) ?? candidates[0]
}

/** The writer's fields that a reader's field names. More than one is an error. */
export function sourcesOf({ name, aliases }: RecordField, writer: RecordType): RecordField[] {
  return [...new Set([name, ...aliases])].flatMap((known) => writer.fieldsByName.get(known) ?? [])
}

/** Converts a primitive value, as a promotion does. */
export function promote(reader: Branch, writer: Branch, value: Json): Json {
  if (typeof value === 'number' && reader.kind === 'float' && writer.kind !== 'float') return Math.fround(value)
  if (typeof value !== 'string' || reader.kind === writer.kind) return value
  if (reader.kind === 'bytes') return String.fromCharCode(...new TextEncoder().encode(value))
  return new TextDecoder().decode(Uint8Array.from(value, (byte) => byte.charCodeAt(0)))
}

/** A default is written without the mark of its branch, which the JSON encoding has. */
export function encodedDefault({ type, default: value }: RecordField): Json | undefined {
  if (type.kind !== 'union' || value === undefined || value === null) return value
  const branch = type.branches.find(({ kind }) => kind !== 'null')
  return branch ? encodeIn(type, branch, value) : value
}

/** Reads values in the JSON encoding. Whatever part the reader cannot read is left out. */
export class ValueReader {
  /** The smallest value of a record is one object wherever it stands, and is read once. */
  private readonly records = new Map<JsonObject, { reader: RecordType; read: JsonObject }>()

  record(reader: RecordType, writer: RecordType, value: JsonObject): JsonObject {
    const known = this.records.get(value)
    if (known?.reader === reader) return known.read
    const entries = reader.fields.flatMap((field) => {
      const [source] = sourcesOf(field, writer)
      const read = source ? this.value(field.type, source.type, value[source.name] ?? null) : encodedDefault(field)
      return read === undefined ? [] : [[field.name, read] as const]
    })
    const read = recordValue(entries)
    this.records.set(value, { reader, read })
    return read
  }

  private value(reader: AvroType, writer: AvroType, value: Json): Json | undefined {
    if (writer.kind === 'union') {
      const [key = 'null', inner = null] = isJsonObject(value) ? (Object.entries(value)[0] ?? []) : []
      const written = writer.branchesByKey.get(key)
      return written && this.value(reader, written, inner)
    }
    const branch = readingBranch(reader, writer)
    if (!branch) return undefined
    let read: Json | undefined = promote(branch, writer, value)
    if (branch.kind === 'record') read = this.record(branch, writer as RecordType, value as JsonObject)
    else if (branch.kind === 'enum' && !branch.symbols.has(value as string)) read = branch.default
    return read === undefined ? undefined : encodeIn(reader, branch, read)
  }
}
