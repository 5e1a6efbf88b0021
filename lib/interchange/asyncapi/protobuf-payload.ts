import { descriptionOf, isDeprecated, unitOf } from '@/lib/formats/protobuf/annotations'
import { defaultJson } from '@/lib/formats/protobuf/defaults'
import { jsonKeyOf } from '@/lib/formats/protobuf/json-names'
import { wellKnownName, wrappedField } from '@/lib/formats/protobuf/json-values'
import type { Scalar } from '@/lib/formats/protobuf/scalars'
import {
  type Field,
  type FieldType,
  fileOf,
  type Message,
  optionOf,
  type ProtoSchema,
} from '@/lib/formats/protobuf/types'
import type { JsonObject } from '@/lib/model/json'
import { compact, describe, inert, type Section, SharedSchemas } from './components'

/** The well-known types that JSON writes in a form of their own. */
const SPECIAL_FORMS = new Map<string | undefined, JsonObject>([
  ['Timestamp', { type: 'string', format: 'date-time' }],
  ['Duration', { type: 'string', pattern: '^-?[0-9]+(\\.[0-9]+)?s$' }],
  ['FieldMask', { type: 'string' }],
  ['Struct', { type: 'object' }],
  ['Any', { type: 'object' }],
  ['ListValue', { type: 'array' }],
  ['NullValue', { type: 'null' }],
  ['Value', {}],
])

function scalarSchema({ name, range }: Scalar): JsonObject {
  if (name === 'string') return { type: 'string' }
  if (name === 'bool') return { type: 'boolean' }
  if (name === 'bytes') return { type: 'string', contentEncoding: 'base64' }
  // Writers put 64-bit integers in strings, and readers take both.
  return { type: range?.bits === 64 ? ['string', 'integer'] : range ? 'integer' : 'number', format: name }
}

/** The JSON form of a schema's event message, as JSON Schema. Returns a reference to it. */
export function protobufPayload(
  { payloads: [root] }: ProtoSchema,
  name: string,
  schemas: Section,
): JsonObject | undefined {
  if (!root) return undefined
  const shared = new SharedSchemas<Message>(schemas)

  const typeSchema = (type: FieldType): JsonObject => {
    if (type.kind === 'scalar') return scalarSchema(type)
    const [special, wrapped] = [SPECIAL_FORMS.get(wellKnownName(type)), wrappedField(type)]
    if (special) return { ...special }
    if (type.kind === 'enum') return { type: 'string', enum: type.values.map((value) => value.name) }
    return wrapped ? typeSchema(wrapped.type) : shared.refer(type, `${name}.${type.localName}`)
  }

  const fieldSchema = (field: Field): JsonObject => {
    const { type, form, label, number, oneof } = field
    const mapped = form === 'map' && type.kind === 'message' ? type.fields[1] : undefined
    const item = typeSchema(mapped?.type ?? type)
    const single = '$ref' in item ? { allOf: [item] } : item
    const schema = mapped
      ? { type: 'object', additionalProperties: item }
      : label === 'repeated'
        ? { type: 'array', items: item }
        : single
    const exclusion = oneof && `At most one field of \`${oneof}\` is set.`
    const description = [descriptionOf(fileOf(field.scope), field), exclusion].filter(Boolean).join(' ')
    return compact({
      ...schema,
      ...describe(description || undefined, unitOf(field)),
      default: optionOf(field, 'default') && inert(defaultJson(field)),
      deprecated: isDeprecated(field) || undefined,
      'x-field-number': number,
    })
  }

  const reference = shared.refer(root, name)
  shared.writeAll((message) => {
    const required = message.fields.filter((field) => field.required).map(jsonKeyOf)
    return compact({
      type: 'object',
      title: message.localName,
      description: descriptionOf(message.file, message),
      properties: Object.fromEntries(message.fields.map((field) => [jsonKeyOf(field), fieldSchema(field)])),
      required: required.length > 0 ? required : undefined,
    })
  })
  return reference
}
