import * as z from 'zod'
import { schemaSource } from '@/lib/formats/catalog-schemas'
import { LEVELS } from '@/lib/model/schema-terms'
import { bindingHistory } from '@/lib/rules/scope/binding-history'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { source } from '../views/engine'
import { text } from '../views/inputs'

export const getSchemaHistory = defineUseCase({
  summary: "What a schema's next version will be compared with, for checking as one types",
  permission: 'read',
  input: z.strictObject({ name: text }),
  output: z.object({
    source,
    history: z.array(z.object({ version: z.int(), source })).readonly(),
    level: z.enum(LEVELS),
    inUse: z.array(z.int()).readonly().optional(),
  }),
  run({ name }, { snapshot: { catalog } }) {
    const what = `Schema named "${name}"`
    const binding = bindingHistory(catalog, found(catalog.get('Schema', name), what), new Date())
    return { source: found(schemaSource(catalog, name), what), ...binding }
  },
})
