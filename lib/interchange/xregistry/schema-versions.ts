import { detectFormat } from '@/lib/formats/detect'
import type { Json, JsonObject } from '@/lib/model/json'
import { toPointer } from '@/lib/model/json'
import type { FormatName } from '@/lib/model/schema-terms'
import { stringifyExact } from '../exact-numbers'
import { asText, objectsIn, valueAt } from './exact-json'
import type { SchemaEntry } from './manifest'
import { formatNamed } from './vocabulary'

export interface VersionEntry {
  id: string
  body: JsonObject
  /** The attribute that holds the schema, and its place. */
  attribute: 'schema' | 'dataschema'
  pointer: string
  formatLabel: Json | undefined
}

const naturalOrder = new Intl.Collator('en', { numeric: true })

/** Oldest first. A schema with no `versions` is its own only version. */
export function versionsOf({ body, pointer, isInline }: SchemaEntry): VersionEntry[] {
  if (isInline) {
    return [
      { id: '', body, attribute: 'dataschema', pointer: `${pointer}/dataschema`, formatLabel: body.dataschemaformat },
    ]
  }
  const versions = objectsIn(body.versions)
  if (versions.length === 0)
    return [{ id: '', body, attribute: 'schema', pointer: `${pointer}/schema`, formatLabel: body.format }]
  const isDated = versions.every(([, { createdat }]) => typeof createdat === 'string')
  const dateOf = ({ createdat }: JsonObject): string => (isDated ? String(createdat) : '')
  return versions
    .sort(
      ([a, first], [b, second]) => naturalOrder.compare(dateOf(first), dateOf(second)) || naturalOrder.compare(a, b),
    )
    .map(([id, version]) => ({
      id,
      body: version,
      attribute: 'schema',
      pointer: pointer + toPointer(['versions', id, 'schema']),
      formatLabel: version.format ?? body.format,
    }))
}

export function defaultVersionId({ body }: SchemaEntry): string | undefined {
  const id = body.defaultversionid ?? valueAt(body, ['meta', 'defaultversionid'])
  return typeof id === 'number' ? String(id) : asText(id)
}

export interface VersionContent {
  format: FormatName
  text: string
  /** Whether the manifest writes the text as a string. */
  isString: boolean
}

/** Undefined for a version that is not in the manifest, or is in a format that evseal does not read. */
export function contentOf({ body, attribute, formatLabel }: VersionEntry): VersionContent | undefined {
  const schema = body[attribute]
  if (schema === undefined || schema === null) return undefined
  const string = asText(schema)
  // A bare word is JSON: the name of an Avro primitive.
  const isString = string !== undefined && !/^[\w.]+$/.test(string)
  const text = isString ? string : stringifyExact(schema)
  const format = formatLabel === undefined ? detectFormat('', text) : formatNamed(formatLabel)
  return format && { format, text, isString }
}
