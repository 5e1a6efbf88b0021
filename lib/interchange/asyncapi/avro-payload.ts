import type { AvroSchema, AvroType, NamedType, RecordField } from '@/lib/formats/avro/types'
import { Validator } from '@/lib/formats/avro/validate'
import type { Json, JsonObject } from '@/lib/model/json'
import { compact, inert } from './components'

/** The newest version that AsyncAPI names. */
const AVRO_FORMAT = 'application/vnd.apache.avro;version=1.9.0'

const text = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined)

/** Avro 1.9 takes only a default of a union's first branch. */
function portableDefault({ type, default: value }: RecordField): Json | undefined {
  if (value === undefined) return undefined
  const first = type.kind === 'union' ? (type.branches[0] ?? type) : type
  return new Validator('default').check(first, value) ? undefined : inert(value)
}

/** The schema as one piece of Avro: each type that it imports is defined where it is first used. */
export function avroPayload({ root }: AvroSchema): JsonObject {
  const defined = new Set<NamedType>()
  const write = (type: AvroType): Json => {
    if (type.kind === 'union') return type.branches.map(write)
    if ('items' in type) return { type: type.kind, [type.kind === 'map' ? 'values' : 'items']: write(type.items) }
    const logical = 'logical' in type ? type.logical : undefined
    const meaning = { logicalType: logical?.name, precision: logical?.precision, scale: logical?.scale }
    if (!('fullName' in type)) return logical ? compact({ type: type.kind, ...meaning }) : type.kind
    if (defined.has(type)) return type.fullName
    defined.add(type)

    const namespace = type.fullName.slice(0, -type.name.length - 1)
    const named = { type: type.kind, name: type.name, namespace: namespace || undefined, doc: text(type.json.doc) }
    if (type.kind === 'fixed') return compact({ ...named, size: type.size, ...meaning })
    if (type.kind === 'enum') return compact({ ...named, symbols: [...type.symbols], default: type.default })
    const fields = type.fields.map((field) =>
      compact({
        name: field.name,
        type: write(field.type),
        doc: text(field.json.doc),
        default: portableDefault(field),
        aliases: field.aliases.length > 0 ? [...field.aliases] : undefined,
        unit: field.unit,
      }),
    )
    return compact({ ...named, fields })
  }
  const schema = write(root)
  return { schemaFormat: AVRO_FORMAT, schema: typeof schema === 'string' ? { type: schema } : schema }
}
