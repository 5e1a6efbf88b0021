import * as z from 'zod'
import { schemaSource } from '@/lib/formats/catalog-schemas'
import { schema } from '@/lib/model/kinds/schema'
import { levelOf } from '@/lib/model/registry-config'
import { bindingHistory, predecessorOf, withSource } from '@/lib/rules/scope/binding-history'
import { getSchemaHistory } from '../catalog/get-schema-history'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { onTopOf } from './draft'

export const draftHistory = defineUseCase({
  summary:
    'What a schema would be compared with under settings that are not published, with the text of its references',
  permission: 'read',
  input: z.strictObject({
    schema,
    proposal: rowNumber.optional().describe('The proposal that it is part of, whose schemas it may refer to.'),
  }),
  output: getSchemaHistory.output,
  async run({ schema: drafted, proposal }, call) {
    const { catalog } = call.snapshot
    const { edits, now } = await onTopOf(call, proposal, [{ resource: drafted }])
    const after = catalog.apply(edits)
    const source = found(schemaSource(after, drafted.name), `Schema named "${drafted.name}"`)
    const earlier = predecessorOf(catalog, drafted.name)
    if (!earlier) return { source, history: [], level: levelOf(after, drafted) }
    return withSource(bindingHistory(catalog, earlier, now, { catalog: after, schema: drafted }), source)
  },
})
