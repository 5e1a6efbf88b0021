import type { Json, JsonObject } from '@/lib/model/json'
import type { SchemaPlace } from '../format'
import type { JsonDocument } from '../json-text'

export const PRIMITIVE_KINDS = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const
export type PrimitiveKind = (typeof PRIMITIVE_KINDS)[number]

export interface LogicalType {
  name: string
  /** With its parameters, as in `decimal(10,2)`. Equal labels mean the same. */
  label: string
  precision?: number
  scale?: number
}

export interface PrimitiveType {
  kind: PrimitiveKind
  logical: LogicalType | undefined
}

export interface Definition {
  /** Without the namespace. */
  name: string
  namespace: string
  fullName: string
  /** Full names. */
  aliases: readonly string[]
  json: JsonObject
  place: SchemaPlace
}

export interface RecordType extends Definition {
  kind: 'record'
  fields: RecordField[]
  fieldsByName: Map<string, RecordField>
}

export interface RecordField {
  name: string
  type: AvroType
  /** Its position in the text. */
  index: number
  /** Undefined when there is none, or it does not fit the type. */
  default: Json | undefined
  aliases: readonly string[]
  unit: string | undefined
  currency: string | undefined
  json: JsonObject
}

export interface EnumType extends Definition {
  kind: 'enum'
  symbols: Set<string>
  default: string | undefined
}

export interface FixedType extends Definition {
  kind: 'fixed'
  size: number
  logical: LogicalType | undefined
}

/** A map's `items` are its values. */
export interface CollectionType {
  kind: 'array' | 'map'
  items: AvroType
}

export interface UnionType {
  kind: 'union'
  branches: Branch[]
  branchesByKey: Map<string, Branch>
}

export type NamedType = RecordType | EnumType | FixedType
export type Branch = PrimitiveType | NamedType | CollectionType
export type AvroType = Branch | UnionType

export interface AvroSchema {
  root: AvroType
  /** Every record, each after those that it defines. */
  records: RecordType[]
  document: JsonDocument
}

export function isNamed(type: AvroType): type is NamedType {
  return type.kind === 'record' || type.kind === 'enum' || type.kind === 'fixed'
}

export function logicalOf(type: AvroType): LogicalType | undefined {
  return 'logical' in type ? type.logical : undefined
}

export function branchesOf(type: AvroType): Branch[] {
  return type.kind === 'union' ? type.branches : [type]
}

export function isNullable(type: AvroType): boolean {
  return type.kind === 'union' ? type.branchesByKey.has('null') : type.kind === 'null'
}

/** The key that marks a union's branch in the JSON encoding. */
export function branchKey(branch: Branch): string {
  return isNamed(branch) ? branch.fullName : branch.kind
}

/** A branch's value as the JSON encoding writes it in `holder`: marked with its branch if that is a union. */
export function encodeIn(holder: AvroType, branch: Branch, value: Json): Json {
  return holder.kind !== 'union' || branch.kind === 'null' ? value : { [branchKey(branch)]: value }
}

export function fieldPlace({ place }: RecordType, { index }: RecordField): SchemaPlace {
  return { ...place, pointer: `${place.pointer}/fields/${index}` }
}

/** For people: `array<Line>`, `timestamp-millis`, `null | string`. */
export function typeLabel(type: AvroType): string {
  if (type.kind === 'union') return type.branches.map(typeLabel).join(' | ') || 'an empty union'
  if ('items' in type) return `${type.kind}<${typeLabel(type.items)}>`
  return logicalOf(type)?.label ?? (isNamed(type) ? type.name : type.kind)
}

export function labelWithoutNull(type: AvroType): string {
  if (type.kind !== 'union') return typeLabel(type)
  const labels = type.branches.filter(({ kind }) => kind !== 'null').map(typeLabel)
  return labels.sort().join(' | ') || 'null'
}
