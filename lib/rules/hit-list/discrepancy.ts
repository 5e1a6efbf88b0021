import { discrepanciesOf } from '@/lib/sources/discrepancies'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const discrepancy = defineRule({
  id: 'hit-list/discrepancy',
  requires: "Where a kept row's samples and upstream's documentation differ, the difference is written down.",
  why: 'The next person reads the documentation, and corrects the schema to match it.',
  *check(scope) {
    for (const { row, place } of rowsOf(scope).filter((scoped) => scoped.row.keep)) {
      for (const { field, difference } of discrepanciesOf(row).filter(({ note }) => !note)) {
        const message = `"${field}" of ${row.id} differs from its documentation. ${difference}`
        yield {
          at: place('discrepancies'),
          about: `${row.id} ${field}`,
          field,
          message,
          fix: "Record it in the row's discrepancies.",
        }
      }
    }
  },
})
