// Seeded pairs of schemas. The new one adds an optional field and widens a number, as most real changes do.

import { RUN_SEED } from './seeded'

export interface SchemaPair {
  old: string
  new: string
}

const WORDS = 'order customer item price total status region account payment address code batch sensor route'.split(' ')
const KINDS = [
  'string',
  'string',
  'int',
  'long',
  'double',
  'boolean',
  'optional',
  'optional',
  'time',
  'list',
  'enum',
  'record',
] as const

export interface FieldPlan {
  name: string
  kind: (typeof KINDS)[number]
  description: string | undefined
}

export function planFields(count: number, seed: number): [old: FieldPlan[], next: FieldPlan[]] {
  let state = Math.imul(RUN_SEED + seed + 1, 0x9e3779b1) >>> 0
  const pick = <T>(items: readonly T[]): T => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return items[Math.floor((state / 2 ** 32) * items.length)] as T
  }
  const fields = Array.from({ length: count }, (_, index): FieldPlan => {
    const [owner, subject] = [pick(WORDS), pick(WORDS)]
    return {
      name: `${owner}_${subject}_${index}`,
      kind: pick(KINDS),
      description: pick([`The ${subject} of the ${owner}.`, undefined]),
    }
  })
  const widened = fields.findIndex(({ kind }) => kind === 'int')
  const next = fields.map((field, index): FieldPlan => (index === widened ? { ...field, kind: 'long' } : field))
  return [fields, [...next, { name: `note_${seed}`, kind: 'optional', description: undefined }]]
}

function avroText(fields: FieldPlan[]): string {
  const typeOf = ({ name, kind }: FieldPlan): object => {
    if (kind === 'optional') return { type: ['null', 'string'], default: null }
    if (kind === 'time') return { type: { type: 'long', logicalType: 'timestamp-millis' } }
    if (kind === 'list') return { type: { type: 'array', items: 'string' } }
    if (kind === 'enum') return { type: { type: 'enum', name: `Kind_${name}`, symbols: ['NEW', 'OPEN', 'CLOSED'] } }
    if (kind !== 'record') return { type: kind }
    const parts = [
      { name: 'amount', type: 'long' },
      { name: 'currency', type: 'string' },
    ]
    return { type: { type: 'record', name: `Part_${name}`, fields: parts } }
  }
  const written = fields.map((field) => ({ name: field.name, ...typeOf(field), doc: field.description }))
  return JSON.stringify({ type: 'record', name: 'Event', namespace: 'com.example', fields: written }, null, 2)
}

const PROTOBUF_TYPES: Record<FieldPlan['kind'], string> = {
  string: 'string',
  int: 'int32',
  long: 'int64',
  double: 'double',
  boolean: 'bool',
  optional: 'optional string',
  time: 'google.protobuf.Timestamp',
  list: 'repeated string',
  enum: 'Kind',
  record: 'Part',
}

function protobufText(fields: FieldPlan[]): string {
  const lines = fields.map(({ name, kind, description }, index) => {
    return `${description ? `  // ${description}\n` : ''}  ${PROTOBUF_TYPES[kind]} ${name} = ${index + 1};\n`
  })
  return `syntax = "proto3";
package com.example;
import "google/protobuf/timestamp.proto";

message Event {
${lines.join('')}}

message Part { int64 amount = 1; string currency = 2; }
enum Kind { KIND_NEW = 0; KIND_OPEN = 1; KIND_CLOSED = 2; }
`
}

export function schemaPair(format: 'avro' | 'protobuf', fields: number, seed: number): SchemaPair {
  const write = format === 'avro' ? avroText : protobufText
  const [old, next] = planFields(fields, seed)
  return { old: write(old), new: write(next) }
}
