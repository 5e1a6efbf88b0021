import * as z from 'zod'
import { resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { digestOf } from '@/lib/model/digest'
import { keyOf } from '@/lib/model/keys'
import { resource, type Resource } from '@/lib/model/resource'
import { defineUseCase } from '../use-case'
import { kind, rowNumber, text } from '../views/inputs'
import { findProposal, loadContent, loadRevision } from './revision'

const copy = z.object({ resource, yaml: z.string(), digest: z.string() }).optional()

function copyOf(held: Resource | undefined, withYaml: boolean): z.infer<typeof copy> {
  return held && { resource: held, yaml: withYaml ? resourceToYaml(held) : '', digest: digestOf(held) }
}

export const getDraftStart = defineUseCase({
  summary: 'What an edit starts from: a resource as it is published, and as a proposal has it. Either may be absent',
  permission: 'read',
  input: z.strictObject({
    kind,
    name: text.default(''),
    proposal: rowNumber.optional(),
    yaml: z.enum(['yes', 'no']).default('yes'),
  }),
  output: z.object({
    published: copy,
    proposed: copy,
    proposal: z.object({ id: z.int(), revision: z.int(), title: z.string(), isOpen: z.boolean() }).optional(),
  }),
  async run({ proposal: id, yaml, ...named }, { db, snapshot: { catalog } }) {
    const key = keyOf(named)
    const published = copyOf(catalog.byKey(key), yaml === 'yes')
    if (id === undefined) return { published }
    const { revision, title, state } = await findProposal(db, id)
    const digest = (await loadRevision(db, id, revision)).edits.find((edit) => edit.key === key)?.digest
    const proposed = copyOf((await loadContent(db, [digest]))(digest), yaml === 'yes')
    return { published, proposed, proposal: { id, revision, title, isOpen: state === 'open' } }
  },
})
