import { parseJson } from '@/lib/formats/json-text'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { isNullable, type StructureDocument, type StructureNode } from './structure-document'

export interface NullabilityMismatch {
  path: string
  /** Of the property, in the JSON Structure schema. */
  pointer: string
  isNullableInAvro: boolean
}

const fieldsOf = (record: JsonObject): JsonObject[] =>
  Array.isArray(record.fields) ? record.fields.filter(isJsonObject) : []
const shortName = (name: Json | undefined): string => String(name).replace(/.*\./, '')

/** The records and the names that an Avro type leads to through unions, arrays and maps. */
function leavesOf(type: Json | undefined): (JsonObject | string)[] {
  if (Array.isArray(type)) return type.flatMap(leavesOf)
  if (!isJsonObject(type)) return typeof type === 'string' ? [type] : []
  return type.type === 'record' ? [type] : leavesOf(type.items ?? type.values ?? type.type)
}

/** Fields pair by name, wherever each side leads to exactly one object. A field that only one side has is passed over. */
export function nullabilityMismatches(structure: StructureDocument, avroText: string): NullabilityMismatch[] {
  const tops = leavesOf(parseJson(avroText).value).filter(isJsonObject)
  const records = [...tops]
  for (const record of records)
    records.push(
      ...fieldsOf(record)
        .flatMap(({ type }) => leavesOf(type))
        .filter(isJsonObject),
    )
  const named = new Map(records.map((record) => [shortName(record.name), record]))
  const recordBehind = (type: Json | undefined): JsonObject | undefined => {
    const found = new Set(
      leavesOf(type).flatMap<JsonObject>((leaf) => (isJsonObject(leaf) ? leaf : (named.get(shortName(leaf)) ?? []))),
    )
    return found.size === 1 ? [...found][0] : undefined
  }

  const mismatches: NullabilityMismatch[] = []
  const pairs = new Map<string, [StructureNode, JsonObject, prefix: string]>()
  const pair = (object: StructureNode | undefined, record: JsonObject | undefined, prefix: string): void => {
    if (object && record && !pairs.has(object.pointer)) pairs.set(object.pointer, [object, record, prefix])
  }
  pair(structure.objectBehind(structure.root), tops.at(-1), '')
  for (const [object, record, prefix] of pairs.values()) {
    const properties = structure.propertiesOf(object)
    for (const { name, type } of fieldsOf(record)) {
      const property = properties.get(String(name))
      if (!property) continue
      const path = prefix + String(name)
      if (isNullable(type) !== isNullable(property.node.type))
        mismatches.push({ path, pointer: property.pointer, isNullableInAvro: isNullable(type) })
      pair(structure.objectBehind(property), recordBehind(type), `${path}.`)
    }
  }
  return mismatches
}
