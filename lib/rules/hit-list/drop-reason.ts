import { seenToChange } from '@/lib/sources/rows'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const dropReason = defineRule({
  id: 'hit-list/drop-reason',
  requires:
    'A drop has one of the three reasons, with its evidence. A duplicate names a kept row, and data that was seen to change is not static.',
  why: '"Not needed now" is how upstream data gets lost.',
  fixed: true,
  *check(scope) {
    const rows = rowsOf(scope)
    const kept = new Set(
      rows.filter(({ row }) => row.keep && !row.drop).map(({ source, row }) => `${source.name}\n${row.id}`),
    )
    for (const { source, row, place } of rows) {
      const { id, drop } = row
      const found = { at: place('drop'), about: id }
      if (drop?.reason === 'duplicate') {
        if (kept.has(`${source.name}\n${drop.of}`)) continue
        yield {
          ...found,
          message: `${id} is dropped as a duplicate of "${drop.of}", which is not a kept row.`,
          fix: 'Name the row that is kept.',
        }
      } else if (drop?.reason === 'static' && seenToChange(row)) {
        yield { ...found, message: `${id} is dropped as static, but its samples differ.`, fix: 'Keep it.' }
      } else if (drop && !drop.evidence.trim()) {
        yield { ...found, message: `${id} is dropped with no evidence.`, fix: 'Say what shows it, or keep it.' }
      }
    }
  },
})
