import { outerName } from '@/lib/model/dotted-names'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'

const UNNAMED = new Set(['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string', 'array', 'map'])
const NAMED = new Set(['record', 'error', 'enum', 'fixed'])

function fullName(name: string, namespace: string): string {
  return name.includes('.') || !namespace ? name : `${namespace}.${name}`
}

function withAliases({ aliases, ...rest }: JsonObject, spell: (alias: string) => string): JsonObject {
  if (!Array.isArray(aliases)) return aliases === undefined ? rest : { ...rest, aliases }
  const spelt = aliases.map((alias) => (typeof alias === 'string' ? spell(alias) : alias))
  return spelt.length > 0 ? { ...rest, aliases: spelt.sort() } : rest
}

function plainField(field: Json, namespace: string): Json {
  if (!isJsonObject(field)) return field
  if (field.aliases === undefined && field.order === undefined)
    return { ...field, type: plainForm(field.type ?? null, namespace) }
  const { order = 'ascending', type = null, ...rest } = withAliases(field, (alias) => alias)
  return { ...rest, type: plainForm(type, namespace), ...(order !== 'ascending' && { order }) }
}

/** One spelling for what Avro lets a schema write in several, as libraries do when they print what they have parsed. */
export function plainForm(node: Json, namespace = ''): Json {
  if (typeof node === 'string') return UNNAMED.has(node) ? node : fullName(node, namespace)
  if (Array.isArray(node)) return node.map((branch) => plainForm(branch, namespace))
  if (!isJsonObject(node) || typeof node.type !== 'string') return node
  const { type, name, items, values } = node
  if (type === 'array' && items) return { ...node, items: plainForm(items, namespace) }
  if (type === 'map' && values) return { ...node, values: plainForm(values, namespace) }
  if (!NAMED.has(type) || typeof name !== 'string')
    return Object.keys(node).length === 1 ? plainForm(type, namespace) : node

  const { namespace: stated, fields, ...rest } = node
  const full = fullName(name, typeof stated === 'string' ? stated : namespace)
  const inner = outerName(full)
  return {
    ...withAliases(rest, (alias) => fullName(alias, inner)),
    name: full,
    ...(fields && { fields: Array.isArray(fields) ? fields.map((field) => plainField(field, inner)) : fields }),
  }
}
