import type { Format } from '../format'
import { canonicalJsonText, locateInJson } from '../json-text'
import { descriptionOf, rootTagsOf } from './annotations'
import { canRead } from './can-read'
import { explain } from './explain'
import { listFields } from './fields'
import type { AvroMismatch } from './mismatch'
import { parseAvro } from './parse'
import { plainForm } from './plain-form'
import { Samples } from './samples'
import type { AvroSchema } from './types'
import { Validator } from './validate'

export const avro: Format<AvroSchema, AvroMismatch> = {
  parse: parseAvro,
  locate: locateInJson,
  fields: listFields,
  describe: ({ document }) => descriptionOf(document.value),
  tags: rootTagsOf,
  canRead,
  explain,
  validate: ({ root }, payload) => new Validator('payload').check(root, payload) ?? [],
  example(schema) {
    const samples = new Samples(schema)
    return samples.hasValue(schema.root) ? samples.full(schema.root, '') : undefined
  },
  canonical: (text) => canonicalJsonText(text, plainForm),
}
