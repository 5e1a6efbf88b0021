// Attributes that the specification leaves to users, written on a field or on its type.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { branchesOf, isNamed, type RecordField } from './types'

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** The object that a field's type, or the first such branch of its union, is written as. */
function typeObject({ type }: JsonObject): JsonObject | undefined {
  if (Array.isArray(type)) return type.find(isJsonObject)
  return isJsonObject(type) ? type : undefined
}

export function unitOf(field: JsonObject, searchType: boolean): string | undefined {
  const own = textOf(field.unit ?? field.currency)
  const type = own === undefined && searchType ? typeObject(field) : undefined
  return type ? textOf(type.unit ?? type.currency) : own
}

export function descriptionOf(json: Json): string | undefined {
  return isJsonObject(json) ? (textOf(json.doc) ?? textOf(json.description)) : undefined
}

/** The field's own, and those of the types that it holds. */
export function tagsOf({ json, type }: RecordField): string[] {
  const holders = [
    json,
    typeObject(json),
    ...branchesOf(type).map((branch) => (isNamed(branch) ? branch.json : undefined)),
  ]
  const written = holders
    .flatMap((holder) => holder?.['confluent:tags'] ?? [])
    .concat(holders.flatMap((holder) => holder?.tags ?? []))
  return [...new Set(written.filter((tag) => typeof tag === 'string').map((tag) => tag.toLowerCase()))]
}
