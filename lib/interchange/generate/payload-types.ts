// TypeScript types for payloads, by way of the JSON Schema or Avro that an AsyncAPI document has for them.

import type { Catalog } from '@/lib/model/catalog'
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { Section } from '../asyncapi/components'
import { addPayload } from '../asyncapi/payloads'
import { withRoundedNumbers } from '../exact-numbers'
import { indented } from '../snippets/snippet'
import { docComment, literal, propertyName } from './typescript-text'

const PRIMITIVES = new Map([
  ...['string', 'boolean', 'null', 'number'].map((name) => [name, name] as const),
  ...['integer', 'int', 'long', 'float', 'double'].map((name) => [name, 'number'] as const),
  ...['bytes', 'fixed'].map((name) => [name, 'Uint8Array'] as const),
])

const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : [])
const objectType = (members: string[]): string => `{\n${indented(members.join('\n'), 2)}\n}`

function joined(types: string[], operator: '|' | '&'): string {
  const distinct = [...new Set(types)]
  return distinct.length === 1
    ? (distinct[0] ?? '')
    : distinct.map((type) => (operator === '&' ? `(${type})` : type)).join(` ${operator} `)
}

export class PayloadTypes {
  private readonly schemas = new Section('')
  private readonly names = new Map<string, string>()
  private readonly ofSchema = new Map<string, string>()
  private readonly avroTypes: string[] = []

  constructor(
    private readonly catalog: Catalog,
    private readonly identifier: (text: string) => string,
  ) {}

  of(schema: string | undefined): string {
    if (schema === undefined) return 'unknown'
    const type = this.ofSchema.get(schema) ?? this.fromJsonSchema(addPayload(this.catalog, schema, this.schemas))
    this.ofSchema.set(schema, type)
    return type
  }

  declarations(): string[] {
    const own = Object.entries(this.schemas.toJson() ?? {}).map(([id, body]) => {
      const { schemaFormat, schema, description } = isJsonObject(body) ? body : {}
      const type = schemaFormat ? this.fromAvro(schema, new Map()) : this.fromJsonSchema(body)
      return `${docComment(description)}export type ${this.nameOf(id)} = ${type}`
    })
    return [...own, ...this.avroTypes]
  }

  private nameOf(id: string): string {
    const name =
      this.names.get(id) ??
      this.identifier(
        id
          .replace(/\.(jstruct|avro|json|proto)$/, '')
          .split('.')
          .at(-1) ?? '',
      )
    this.names.set(id, name)
    return name
  }

  private fromJsonSchema(schema: Json | undefined): string {
    if (!isJsonObject(schema)) return schema === false ? 'never' : 'unknown'
    if (typeof schema.$ref === 'string') return this.nameOf(schema.$ref.slice('#/'.length))
    if (Array.isArray(schema.enum))
      return joined(
        schema.enum.map((value) => literal(withRoundedNumbers(value))),
        '|',
      )
    const write = (member: Json): string => this.fromJsonSchema(member)
    const kinds = [schema.type ?? (schema.properties ? 'object' : [])]
      .flat()
      .map((kind) => this.ofKind(String(kind), schema))
    const choices = [kinds, listIn(schema.anyOf).map(write), listIn(schema.oneOf).map(write)].filter(
      (types) => types.length > 0,
    )
    return joined([...choices.map((types) => joined(types, '|')), ...listIn(schema.allOf).map(write)], '&') || 'unknown'
  }

  private ofKind(kind: string, { items, properties, required, additionalProperties }: JsonObject): string {
    if (kind === 'array')
      return Array.isArray(items)
        ? `[${items.map((item) => this.fromJsonSchema(item)).join(', ')}]`
        : `Array<${this.fromJsonSchema(items)}>`
    if (kind !== 'object') return PRIMITIVES.get(kind) ?? 'unknown'
    if (!isJsonObject(properties)) return `{ [key: string]: ${this.fromJsonSchema(additionalProperties)} }`
    return objectType(
      Object.entries(properties).map(([name, member]) => {
        const description = docComment(isJsonObject(member) && member.description)
        return `${description}${propertyName(name)}${listIn(required).includes(name) ? '' : '?'}: ${this.fromJsonSchema(member)}`
      }),
    )
  }

  /** As Avro's libraries hold it in memory, where a union is not wrapped. */
  private fromAvro(type: Json | undefined, defined: Map<string, string>): string {
    if (Array.isArray(type))
      return (
        joined(
          type.map((branch) => this.fromAvro(branch, defined)),
          '|',
        ) || 'never'
      )
    if (!isJsonObject(type)) return defined.get(String(type)) ?? PRIMITIVES.get(String(type)) ?? 'unknown'
    if (type.type === 'array') return `Array<${this.fromAvro(type.items, defined)}>`
    if (type.type === 'map') return `{ [key: string]: ${this.fromAvro(type.values, defined)} }`
    if (typeof type.name !== 'string') return this.fromAvro(type.type, defined)

    const name = this.identifier(type.name)
    defined.set([type.namespace, type.name].filter(Boolean).join('.'), name)
    const fields = listIn(type.fields)
      .filter(isJsonObject)
      .map(
        (field) =>
          `${docComment(field.doc)}${propertyName(String(field.name))}${'default' in field ? '?' : ''}: ${this.fromAvro(field.type, defined)}`,
      )
    const body = type.symbols
      ? joined(listIn(type.symbols).map(literal), '|') || 'never'
      : (PRIMITIVES.get(String(type.type)) ?? objectType(fields))
    this.avroTypes.push(`${docComment(type.doc)}export type ${name} = ${body}`)
    return name
  }
}
