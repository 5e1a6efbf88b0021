import { keyOf } from '@/lib/model/keys'
import { allOf } from '@/lib/model/prose'
import { decisionOf } from '@/lib/sources/rows'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const hitListDecided = defineRule({
  id: 'hit-list/decided',
  requires:
    'Every row is kept or dropped. Operations that serve no data are listed apart, for the approver to confirm.',
  why: 'A channel that nobody decided on is forgotten.',
  fixed: true,
  *check(scope) {
    const seen = new Set<string>()
    for (const { source, row, place } of rowsOf(scope)) {
      const { id, keep, drop, upstream } = row
      const problem = seen.has(`${source.name}\n${id}`)
        ? 'is listed twice'
        : keep && drop
          ? 'is both kept and dropped'
          : decisionOf(row) === 'undecided' && upstream !== 'gone' && 'is neither kept nor dropped'
      seen.add(`${source.name}\n${id}`)
      if (problem)
        yield {
          at: place(),
          about: id,
          message: `${id} ${problem}.`,
          fix: 'Keep it or drop it, once, in the hit list.',
        }
    }
  },
  *ask(scope) {
    for (const { before, after } of scope.changesTo('Source')) {
      const [was, is] = [before, after].map((side) =>
        (side?.hitList?.rows ?? []).filter((row) => decisionOf(row) === 'no data').map(({ id }) => id),
      )
      const added = is?.filter((id) => !was?.includes(id)) ?? []
      if (after && added.length > 0)
        yield { resource: keyOf(after), statement: `These serve no data: ${allOf(added)}.` }
    }
  },
})
