import type { ParseResult, SchemaSource } from '../format'
import { shapeFormat } from '../json-shapes/shape-format'
import type { ShapeSchema } from '../json-shapes/shape-schema'
import { parseJson } from '../json-text'
import { SchemaCompilation } from './compile'
import { Draft } from './drafts'
import { Resources } from './resources'

function parse({ text, references = {}, draft = 'draft-07', writers }: SchemaSource): ParseResult<ShapeSchema> {
  const parsed = parseJson(text)
  if (parsed.problem) return { problems: [parsed.problem] }
  const resources = new Resources(parsed, references, Draft[draft])
  const { root, problems, isUsable, approximated } = new SchemaCompilation(resources)
  if (!isUsable) return { problems }
  return { schema: { root, documents: resources.documents, isDeclared: writers !== 'open', approximated }, problems }
}

export const jsonSchema = shapeFormat(parse)
