import type { Format, ParseResult, SchemaSource } from '../format'
import type { ShapeMismatch } from '../json-shapes/comparison/mismatch'
import { shapeFormat } from '../json-shapes/shape-format'
import { parseJson } from '../json-text'
import { SchemaCompilation } from './compile'
import { Draft, draftNamed } from './drafts'
import { Resources } from './resources'
import { canReadJsonSchema, type JsonSchema } from './unstated'

function parse(source: SchemaSource): ParseResult<JsonSchema> {
  const { text, references = {}, draft, writers } = source
  const parsed = parseJson(text)
  if (parsed.problem) return { problems: [parsed.problem] }
  const resources = new Resources(parsed, references, Draft[draft ?? 'draft-07'])
  const { root, problems, isUsable, approximated, ignoresKeywords } = new SchemaCompilation(resources)
  if (!isUsable) return { problems }
  const schema: JsonSchema = { root, documents: resources.documents, isDeclared: writers !== 'open', approximated }
  if (ignoresKeywords && !draft && !draftNamed(root.node?.$schema)) {
    let latest: ParseResult<JsonSchema> | undefined
    schema.asLatestDraft = () => (latest ??= parse({ ...source, draft: '2020-12' })).schema
  }
  return { schema, problems }
}

export const jsonSchema: Format<JsonSchema, ShapeMismatch> = { ...shapeFormat(parse), canRead: canReadJsonSchema }
