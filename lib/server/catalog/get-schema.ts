import * as z from 'zod'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { taggedFieldsOf } from '@/lib/formats/tagged-fields'
import { levelOf } from '@/lib/model/registry-config'
import { FORMAT_NAMES, LEVELS } from '@/lib/model/schema-terms'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { field, json } from '../views/engine'
import { rowNumber, text } from '../views/inputs'
import { revisionRow, revisionsOf } from './get-history'

export const getSchema = defineUseCase({
  summary: 'A version of a schema (by default the latest): its text, its fields and an example',
  permission: 'read',
  input: z.strictObject({ name: text, version: rowNumber.optional() }),
  output: z.object({
    name: z.string(),
    format: z.enum(FORMAT_NAMES),
    version: z.int(),
    latest: z.int(),
    id: z.int().optional().describe('Its id in the registry.'),
    level: z.enum(LEVELS),
    text: z.string(),
    description: z.string().optional(),
    fields: z.array(field),
    example: json.optional(),
    versions: z.array(revisionRow),
  }),
  async run({ name, version }, { db, snapshot: { catalog } }) {
    const schema = found(catalog.get('Schema', name), `Schema named "${name}"`)
    const versions = catalog.versionsOf(name)
    const held = found(
      versions.findLast((candidate) => version === undefined || candidate.version === version),
      `version ${version} of ${name}`,
    )
    const inspected = inspectVersion(catalog, name, held.version)
    return {
      name,
      format: held.format,
      version: held.version,
      latest: versions.at(-1)?.version ?? held.version,
      id: held.id,
      level: levelOf(catalog, schema),
      text: held.text,
      description: inspected?.description,
      fields: taggedFieldsOf(catalog, schema, held.version),
      example: inspected?.example(),
      versions: (await revisionsOf(db, `Schema/${name}`)).filter((revision) =>
        versions.some((live) => live.version === revision.version),
      ),
    }
  },
})
