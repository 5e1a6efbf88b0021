import { isJsonObject, type Json } from '@/lib/model/json'
import type { FormatName } from '@/lib/model/schema-terms'
import { parseJson } from './json-text'

const BY_NAME: [RegExp, FormatName][] = [
  [/\.(avsc|avro)(\.json)?$/i, 'avro'],
  [/\.proto$/i, 'protobuf'],
  [/\.(struct\.json|jstruct)$/i, 'json-structure'],
  [/\.jsonschema$/i, 'json-schema'],
]
const OTHER_DOCUMENTS = ['asyncapi', 'openapi', 'swagger', 'messagegroups', 'schemagroups', 'specversion', 'kind']
const AVRO_TYPES = new Set<Json | undefined>('record error enum fixed map int long float double bytes'.split(' '))
const JSON_TYPES = new Set<Json | undefined>('object array string number integer boolean null'.split(' '))
const JSON_SCHEMA_KEYWORDS = (
  'properties patternProperties additionalProperties required items $ref $defs definitions ' +
  'allOf anyOf oneOf not if enum const minimum maximum minLength maxLength pattern'
).split(' ')
const PROTOBUF_START = /^[ \t\uFEFF]*((syntax|edition)\s*=\s*["']|message\s+\w+\s*\{)/m

/** By the file's extension where that tells, and otherwise by its content. Undefined for what is not a schema. */
export function detectFormat(fileName: string, text: string): FormatName | undefined {
  const named = BY_NAME.find(([pattern]) => pattern.test(fileName))
  if (named) return named[1]
  const { value } = parseJson(text)
  if (value !== undefined) return formatOfValue(value)
  if (/^\s*[{[]/.test(text)) return formatOfBrokenJson(text)
  return !/\.(ya?ml|md)$/i.test(fileName) && PROTOBUF_START.test(text) ? 'protobuf' : undefined
}

function formatOfValue(value: Json): FormatName | undefined {
  if (typeof value === 'boolean') return 'json-schema'
  if (typeof value === 'string') return AVRO_TYPES.has(value) || JSON_TYPES.has(value) ? 'avro' : undefined
  if (Array.isArray(value)) return value.some((branch) => formatOfValue(branch) === 'avro') ? 'avro' : undefined
  if (!isJsonObject(value)) return undefined

  const { $schema, type } = value
  if (typeof $schema === 'string' && $schema.includes('json-structure')) return 'json-structure'
  if (typeof $schema === 'string' && $schema.includes('json-schema.org')) return 'json-schema'
  if (OTHER_DOCUMENTS.some((key) => key in value)) return undefined
  if ('$root' in value || '$uses' in value) return 'json-structure'
  if (AVRO_TYPES.has(type) || 'logicalType' in value) return 'avro'
  if (type === 'array' && value.items !== undefined && typeof value.items !== 'boolean') {
    if (formatOfValue(value.items) === 'avro') return 'avro'
  }
  const isTyped = [type].flat().some((name) => JSON_TYPES.has(name))
  return isTyped || JSON_SCHEMA_KEYWORDS.some((keyword) => keyword in value) ? 'json-schema' : undefined
}

/** So that a schema with a syntax error gets that error, and is not passed over. */
function formatOfBrokenJson(text: string): FormatName | undefined {
  if (/"(asyncapi|openapi|messagegroups|schemagroups)"\s*:/.test(text)) return undefined
  if (text.includes('json-structure.org')) return 'json-structure'
  if (/"type"\s*:\s*"(record|enum|fixed)"/.test(text)) return 'avro'
  return /json-schema\.org|"properties"\s*:/.test(text) ? 'json-schema' : undefined
}
