import { needsSample } from '@/lib/sources/rows'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const probed = defineRule({
  id: 'hit-list/probed',
  requires: 'Every row that can be reached has a sample, list and detail alike, with its origin and date.',
  why: "Upstream's documentation leaves out fields, nulls and whole payloads.",
  *check(scope) {
    for (const { row, place } of rowsOf(scope)) {
      if (!needsSample(row)) continue
      yield {
        at: place('samples'),
        about: row.id,
        message: `${row.id} has no sample.`,
        fix: 'Probe it, paste one, or say why it is unreachable.',
      }
    }
  },
})
