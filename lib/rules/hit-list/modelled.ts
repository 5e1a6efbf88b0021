import { fieldCoverage } from '@/lib/sources/upstream-mapping'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const modelled = defineRule({
  id: 'hit-list/modelled',
  requires: 'Every kept row maps to an event, and every field in its samples to a schema field.',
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
        if (missed.has(path.slice(0, Math.max(path.lastIndexOf('.'), 0)))) continue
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
})
