import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import type {
  Direction,
  Field,
  Format,
  ParseResult,
  PayloadProblem,
  SchemaProblem,
  SchemaSource,
  Wanted,
} from '../format'
import type { ShapeMismatch } from '../json-shapes/comparison/mismatch'
import { shapeFormat } from '../json-shapes/shape-format'
import type { ShapeSchema } from '../json-shapes/shape-schema'
import { parseJson } from '../json-text'
import { StructureCompilation } from './compile'

interface StructureSchema extends ShapeSchema {
  /** The names of the add-ins under `$offers`. */
  offers: string[]
  /** The schema as it is for a payload that names these add-ins in `$uses`. */
  using(addIns: string[]): StructureSchema
  fullest(): StructureSchema
}

const HEADER = {
  $schema: 'Add "$schema": "https://json-structure.org/meta/extended/v0/#".',
  $id: 'Add "$id", with a URI that no other schema has.',
  name: 'Add "name", with the name of the type.',
}

function headerProblems(document: JsonObject): SchemaProblem[] {
  return Object.entries(HEADER)
    .filter(
      ([keyword]) => typeof document[keyword] !== 'string' && (keyword !== 'name' || document.$root === undefined),
    )
    .map(([keyword, fix]) => ({ severity: 'warning', pointer: '', message: `The document has no "${keyword}".`, fix }))
}

function parse(source: SchemaSource, uses: string[] = []): ParseResult<StructureSchema> {
  const parsed = parseJson(source.text)
  if (parsed.problem) return { problems: [parsed.problem] }
  const document = parsed.value
  if (!isJsonObject(document)) {
    return { problems: [{ severity: 'error', pointer: '', message: 'A JSON Structure document must be an object.' }] }
  }
  const documents: ShapeSchema['documents'] = [parsed]
  const compilation = new StructureCompilation(document, source.references ?? {}, documents, uses)
  const problems = [...headerProblems(document), ...compilation.problems]
  if (!compilation.isUsable) return { problems }

  const offers = Object.keys(document.$offers ?? {})
  const variants = new Map<string, StructureSchema>()
  const using = (addIns: string[]): StructureSchema => {
    const offered = offers.filter((name) => addIns.includes(name))
    if (offered.length === 0) return schema
    const key = JSON.stringify(offered)
    if (!variants.has(key)) variants.set(key, parse(source, offered).schema ?? schema)
    return variants.get(key) ?? schema
  }
  const schema: StructureSchema = {
    root: compilation.root,
    documents,
    isDeclared: source.writers !== 'open',
    offers,
    using,
    fullest: () => using(offers),
  }
  return { schema, problems }
}

const shapes = shapeFormat((source) => parse(source), { hasAltnames: true })

/** At the root of a payload, `$schema` and `$uses` speak of the payload and are no part of it. */
function validate(schema: StructureSchema, payload: Json): PayloadProblem[] {
  if (!isJsonObject(payload) || (payload.$schema ?? payload.$uses) === undefined)
    return shapes.validate(schema, payload)
  const { $schema, $uses, ...content } = payload
  return shapes.validate(schema.using(Array.isArray($uses) ? $uses.map(String) : []), content)
}

/** A writer may also use any add-in that it offers. */
function canRead(
  reader: StructureSchema,
  writer: StructureSchema,
  direction: Direction,
  wanted?: Wanted,
): ShapeMismatch[] {
  const mismatches = shapes.canRead(reader, writer, direction, wanted)
  for (const addIn of writer.offers) {
    for (const found of shapes.canRead(reader.using([addIn]), writer.using([addIn]), direction, wanted)) {
      if (mismatches.some(({ kind, field }) => kind === found.kind && field === found.field)) continue
      const { witness } = found
      if (isJsonObject(witness?.value)) witness.value = { $uses: [addIn], ...witness.value }
      mismatches.push(found)
    }
  }
  return mismatches
}

/** A payload may carry the fields of any add-in, though it need not. */
function fields(schema: StructureSchema): Field[] {
  const own = shapes.fields(schema)
  if (schema.offers.length === 0) return own
  const required = new Map(own.map((field) => [field.path, field.required]))
  return shapes.fields(schema.fullest()).map((field) => ({ ...field, required: required.get(field.path) ?? false }))
}

export const jsonStructure: Format<StructureSchema, ShapeMismatch> = {
  ...shapes,
  validate,
  canRead,
  fields,
  tags: (schema) => shapes.tags(schema.fullest()),
}
