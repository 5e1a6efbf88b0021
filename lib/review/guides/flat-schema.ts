import { capitalised } from '@/lib/model/prose'
import type { FormatName } from '@/lib/model/schema-terms'
import type { PlainType } from './plain-types'

export interface FlatRecord {
  /** The event's type, such as `com.example.order.created`. */
  type: string
  description?: string
  fields: { name: string; type: PlainType; required: boolean; description?: string }[]
}

const TYPES = {
  text: { avro: 'string', protobuf: 'string', structure: 'string', json: { type: 'string' } },
  integer: { avro: 'long', protobuf: 'int64', structure: 'int64', json: { type: 'integer' } },
  number: { avro: 'double', protobuf: 'double', structure: 'double', json: { type: 'number' } },
  boolean: { avro: 'boolean', protobuf: 'bool', structure: 'boolean', json: { type: 'boolean' } },
  timestamp: {
    avro: { type: 'long', logicalType: 'timestamp-millis' },
    protobuf: 'google.protobuf.Timestamp',
    structure: 'datetime',
    json: { type: 'string', format: 'date-time' },
  },
}

/** `com.example.order.created` is the record `OrderCreated` in the namespace `com.example`. */
function namesOf(type: string): { name: string; namespace?: string } {
  const identifier = (text: string): string => text.replace(/\W/g, '_').replace(/^(?=\d|$)/, '_')
  const segments = type.split('.').filter((segment) => !/^v\d+$/.test(segment))
  const words = segments.slice(-2).flatMap((segment) => segment.split(/[^A-Za-z\d]+/))
  return {
    name: identifier(words.map(capitalised).join('')),
    namespace: segments.slice(0, -2).map(identifier).join('.') || undefined,
  }
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`

function objectOf({ description, fields }: FlatRecord, typeOf: (type: PlainType) => object): object {
  return {
    type: 'object',
    description,
    properties: Object.fromEntries(
      fields.map((field) => [field.name, { ...typeOf(field.type), description: field.description }]),
    ),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  }
}

function protobufText({ type, description, fields }: FlatRecord): string {
  const { name, namespace } = namesOf(type)
  const comment = (text: string | undefined, indent: string): string =>
    text ? `${indent}// ${text.replace(/[\s\p{Cc}]+/gu, ' ')}\n` : ''
  const members = fields.map(
    (field, index) =>
      `${comment(field.description, '  ')}  ${field.required ? '' : 'optional '}${TYPES[field.type].protobuf} ${field.name} = ${index + 1};\n`,
  )
  return [
    'syntax = "proto3";\n',
    ...(namespace ? [`package ${namespace};\n`] : []),
    ...(fields.some((field) => field.type === 'timestamp') ? ['import "google/protobuf/timestamp.proto";\n'] : []),
    `${comment(description, '')}message ${name} {\n${members.join('')}}\n`,
  ].join('\n')
}

export const FLAT_SCHEMA_WRITERS: Record<FormatName, (record: FlatRecord) => string> = {
  avro: ({ type, description, fields }) =>
    json({
      type: 'record',
      ...namesOf(type),
      doc: description,
      fields: fields.map(({ name, type: plain, required, description: doc }) =>
        required
          ? { name, type: TYPES[plain].avro, doc }
          : { name, type: ['null', TYPES[plain].avro], default: null, doc },
      ),
    }),
  protobuf: protobufText,
  'json-schema': (record) =>
    json({
      $schema: 'http://json-schema.org/draft-07/schema#',
      title: namesOf(record.type).name,
      ...objectOf(record, (type) => TYPES[type].json),
    }),
  'json-structure': (record) =>
    json({
      $schema: 'https://json-structure.org/meta/core/v0/#',
      $id: `urn:event:${encodeURIComponent(record.type)}`,
      name: namesOf(record.type).name,
      ...objectOf(record, (type) => ({ type: TYPES[type].structure })),
    }),
}
