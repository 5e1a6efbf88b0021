// Attributes that the specification leaves to users, written on a field or on its type.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import type { Measure } from '../units'
import { isNamed, type AvroSchema, type AvroType, type RecordField } from './types'

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** The object that a field's type, or the first such branch of its union, is written as. */
function typeObject(type: Json | undefined): JsonObject | undefined {
  if (Array.isArray(type)) return type.find(isJsonObject)
  return isJsonObject(type) ? type : undefined
}

/** From a field, its type, or the items of that. `inner` is where to look next. */
function attributeOf(holder: JsonObject, key: 'unit' | 'currency', inner: JsonObject | undefined): string | undefined {
  return textOf(holder[key]) ?? (inner && attributeOf(inner, key, typeObject(inner.items ?? inner.values)))
}

function hasAttributes(holder: JsonObject | undefined): boolean {
  return !!holder && (holder.unit ?? holder.currency ?? holder.items ?? holder.values) !== undefined
}

/** Undefined for the many fields that state neither a unit nor a currency. */
export function measureOf(field: JsonObject, searchType: boolean): Omit<Measure, 'name'> | undefined {
  const type = searchType ? typeObject(field.type) : undefined
  if ((field.unit ?? field.currency) === undefined && !hasAttributes(type)) return undefined
  return { unit: attributeOf(field, 'unit', type), currency: attributeOf(field, 'currency', type) }
}

export function descriptionOf(json: Json): string | undefined {
  return isJsonObject(json) ? (textOf(json.doc) ?? textOf(json.description)) : undefined
}

function addTags(tags: string[], holder: JsonObject | undefined): void {
  if (holder?.['confluent:tags'] === undefined && holder?.tags === undefined) return
  const written = [holder['confluent:tags'], holder.tags].flat().filter((tag) => typeof tag === 'string')
  for (const tag of new Set(written.map((name) => name.toLowerCase()))) if (!tags.includes(tag)) tags.push(tag)
}

/** From a type as it is written, down to the named types, whose own fields have their own tags. */
function addTypeTags(tags: string[], type: AvroType, json: Json | undefined): void {
  if (isJsonObject(json)) addTags(tags, json)
  if (isNamed(type)) addTags(tags, type.json)
  else if ('items' in type) addTypeTags(tags, type.items, isJsonObject(json) ? (json.items ?? json.values) : undefined)
  else if (type.kind === 'union')
    type.branches.forEach((branch, index) => addTypeTags(tags, branch, Array.isArray(json) ? json[index] : undefined))
}

/** The field's own, and those of the types that it holds. */
export function tagsOf({ json, type }: RecordField): string[] {
  const tags: string[] = []
  addTags(tags, json)
  addTypeTags(tags, type, json.type)
  return tags
}

export function rootTagsOf({ root, document }: AvroSchema): string[] {
  const tags: string[] = []
  addTypeTags(tags, root, document.value)
  return tags
}
