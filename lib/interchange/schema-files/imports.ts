import { parseJson } from '@/lib/formats/json-text'
import { outerName } from '@/lib/model/dotted-names'
import { isJsonObject, type Json } from '@/lib/model/json'
import type { FormatName } from '@/lib/model/schema-terms'

export interface SchemaNames {
  /** What other schemas may call it, besides by its path: Avro full names, root first, or its `$id`. */
  defines: string[]
  /** What it names and does not define, as a reference's `name` spells it. */
  imports: string[]
}

const AVRO_PRIMITIVES = new Set('null boolean int long float double bytes string'.split(' '))
const AVRO_NAMED = new Set<Json | undefined>(['record', 'error', 'enum', 'fixed'])

function avroNames(root: Json | undefined): SchemaNames {
  const [defined, used] = [new Set<string>(), new Set<string>()]
  const qualify = (name: string, namespace: Json): string =>
    name.includes('.') || !namespace ? name : `${String(namespace)}.${name}`
  const visit = (type: Json | undefined, namespace: string): void => {
    if (typeof type === 'string' && !AVRO_PRIMITIVES.has(type)) used.add(qualify(type, namespace))
    if (Array.isArray(type)) for (const branch of type) visit(branch, namespace)
    if (!isJsonObject(type)) return
    if (!AVRO_NAMED.has(type.type)) {
      return visit(type.type === 'array' ? type.items : type.type === 'map' ? type.values : type.type, namespace)
    }
    if (typeof type.name !== 'string') return
    const name = qualify(type.name, typeof type.namespace === 'string' ? type.namespace : namespace)
    defined.add(name)
    for (const field of Array.isArray(type.fields) ? type.fields : []) {
      if (isJsonObject(field)) visit(field.type, outerName(name))
    }
  }
  visit(root, '')
  return { defines: [...defined], imports: [...used].filter((name) => !defined.has(name)) }
}

function jsonNames(root: Json | undefined, keywords: readonly string[]): SchemaNames {
  const imports = new Set<string>()
  const withoutFragment = (uri: string): string => uri.split('#')[0] ?? ''
  const visit = (value: Json | undefined): void => {
    if (typeof value !== 'object' || value === null) return
    for (const [key, member] of Object.entries(value)) {
      if (typeof member === 'string' && keywords.includes(key)) imports.add(withoutFragment(member))
      else visit(member)
    }
  }
  visit(root)
  imports.delete('')
  const id = isJsonObject(root) ? (root.$id ?? root.id) : undefined
  return { defines: typeof id === 'string' ? [withoutFragment(id)] : [], imports: [...imports] }
}

/** Comments and strings are matched too, so that an import inside one is passed over. */
const PROTOBUF_IMPORT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bimport\s*(?:(?:public|weak|option)\s*)?["']([^"'\n]+)["']|"[^"\n]*"|'[^'\n]*'/g

/** Reads only names, so it also works on a schema that is not valid until they are resolved. */
export function namesIn(format: FormatName, text: string): SchemaNames {
  if (format === 'protobuf') {
    return { defines: [], imports: [...new Set([...text.matchAll(PROTOBUF_IMPORT)].flatMap(([, path]) => path ?? []))] }
  }
  const { value } = parseJson(text)
  if (format === 'avro') return avroNames(value)
  return jsonNames(value, format === 'json-schema' ? ['$ref'] : ['$import', '$importdefs'])
}
