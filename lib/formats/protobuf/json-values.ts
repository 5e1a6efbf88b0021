// Values in Protobuf's JSON encoding.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { SAMPLE_TIME } from '../sample-values'
import type { Field, FieldType, Message } from './types'

/** The messages that JSON does not write as objects of their fields. In each sample, every field is set. */
const SPECIAL_SAMPLES = new Map(
  Object.entries<Json>({
    Timestamp: SAMPLE_TIME.replace('Z', '.250Z'),
    Duration: '90.500s',
    FieldMask: 'name',
    Struct: { key: 'text' },
    ListValue: ['text'],
    Value: 'text',
    Any: { '@type': 'type.googleapis.com/google.protobuf.Duration', value: '90.500s' },
  }),
)

/** The name of one of Protobuf's own types. */
export function wellKnownName(type: FieldType): string | undefined {
  return type.kind !== 'scalar' && type.file.package === 'google.protobuf' ? type.localName : undefined
}

/** The one field of `StringValue` and its like, which JSON writes bare. */
export function wrappedField(type: FieldType): Field | undefined {
  const isWrapper = type.kind === 'message' && type.fields.length === 1 && type.fields[0]?.name === 'value'
  return isWrapper && wellKnownName(type) ? type.fields[0] : undefined
}

export function specialSample(type: FieldType): Json | undefined {
  return SPECIAL_SAMPLES.get(wellKnownName(type) ?? '')
}

export function messageJson(message: Message, members: JsonObject): Json {
  return specialSample(message) ?? (wrappedField(message) ? (members.value ?? null) : members)
}

/** The field's value when it holds just these items. A map's items are objects with a key and a value. */
export function fieldJson({ label, form }: Field, items: Json[]): Json {
  if (form !== 'map') return label === 'repeated' ? items : (items.at(-1) ?? null)
  return Object.fromEntries(items.filter(isJsonObject).map(({ key = '', value = null }) => [String(key), value]))
}

export function integerJson(type: FieldType, value: bigint): Json {
  if (type.kind === 'enum') return type.values.find(({ number }) => number === Number(value))?.name ?? Number(value)
  if (type.name === 'bool') return value !== 0n
  return type.kind === 'scalar' && type.range?.bits === 64 ? String(value) : Number(value)
}

export function base64Of(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''))
}
