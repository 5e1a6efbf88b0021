import type { Catalog } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import { inspectVersion } from './catalog-schemas'
import type { Field } from './format'

/** A schema's fields, each with the tags written in its text and those that its resource gives it. */
export function taggedFieldsOf(catalog: Catalog, schema: Schema, version?: number): Field[] {
  return withGivenTags(schema, inspectVersion(catalog, schema.name, version)?.fields ?? [])
}

export function withGivenTags(schema: Schema, fields: Field[]): Field[] {
  if (!schema.tags) return fields
  const given = new Map(Object.entries(schema.tags))
  return fields.map((field) => {
    const tags = given.get(field.path)
    return tags ? { ...field, tags: [...new Set([...field.tags, ...tags])] } : field
  })
}

/** Whether one path is the other, or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`)
}
