import { outerName } from '@/lib/model/dotted-names'
import { keyOf } from '@/lib/model/keys'
import type { Source } from '@/lib/model/kinds/source'
import { allOf } from '@/lib/model/prose'
import { fieldsBesideRecords } from '@/lib/sources/observation'
import { fieldCoverage } from '@/lib/sources/upstream-mapping'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

function statementsOn(source: Source | null | undefined): string[] {
  return (source?.hitList?.rows ?? []).flatMap((row) => {
    const beside = row.keep ? fieldsBesideRecords(row) : []
    return beside.length > 0 ? `${row.id} has no data in ${allOf(beside)}, which no event carries.` : []
  })
}

export const modelled = defineRule({
  id: 'hit-list/modelled',
  requires:
    'Every kept row maps to an event, and every field in its samples to a schema field. What a body holds beside its records is asked about.',
  why: 'A field that the bridge leaves behind cannot be fetched later.',
  fixed: true,
  *check(scope) {
    for (const { row, place } of rowsOf(scope)) {
      const { id, keep } = row
      if (!keep) continue
      if (keep.length === 0) {
        yield {
          at: place('keep'),
          about: id,
          message: `${id} is kept, but no event models it.`,
          fix: 'Draft its event from the hit list.',
        }
        continue
      }
      const missed = new Set(
        fieldCoverage(scope.catalog, row).flatMap(({ path, isModelled }) => (isModelled ? [] : path)),
      )
      for (const path of missed) {
        if (missed.has(outerName(path))) continue
        const message = `The samples of ${id} have "${path}", which none of its events has a field for.`
        yield {
          at: place('keep'),
          about: `${id} ${path}`,
          field: path,
          message,
          fix: "Add a field, with upstream's key in its altnames.",
        }
      }
    }
  },
  *ask(scope) {
    for (const { before, after } of scope.changesTo('Source')) {
      if (!after) continue
      const confirmed = new Set(statementsOn(before))
      for (const statement of statementsOn(after))
        if (!confirmed.has(statement)) yield { resource: keyOf(after), statement }
    }
  },
})
