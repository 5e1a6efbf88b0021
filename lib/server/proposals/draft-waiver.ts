import * as z from 'zod'
import { digestOf } from '@/lib/model/digest'
import { splitKey } from '@/lib/model/keys'
import { waiver } from '@/lib/model/kinds/waiver'
import { ownerOf } from '@/lib/model/resource'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { editsOf } from './review'
import { findProposal, loadRevision } from './revision'

export const draftWaiver = defineUseCase({
  summary:
    "Draft the waiver for a finding, owned by its resource's team. A finding always gets the same name, so this also renews one",
  permission: 'read',
  input: waiver
    .pick({ rule: true, resource: true, about: true, reason: true, expires: true })
    .extend({ proposal: rowNumber.optional() }),
  output: z.object({ resource: waiver }),
  async run({ proposal: id, ...terms }, { db, snapshot: { catalog } }) {
    const { rule, resource: key, about } = terms
    const proposed =
      id === undefined ? [] : await editsOf(db, await loadRevision(db, id, (await findProposal(db, id)).revision))
    const excused = found(proposed.find((edit) => edit.key === key)?.resource ?? catalog.byKey(key), key)
    const name = `${splitKey(key).name.slice(0, 150)}.${rule.replace(/\W+/g, '-').slice(0, 50)}.${digestOf({ key, about }).slice(0, 6)}`
    return { resource: { kind: 'Waiver' as const, name, owner: ownerOf(excused), ...terms } }
  },
})
