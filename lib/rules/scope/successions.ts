import { earlierNames } from '@/lib/model/channel-versions'
import { keyOf } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { ChangeScope } from './change-scope'

/** A new channel that takes over from a published one: by its name (`orders.v2`), or because a plan says so. */
export interface Succession {
  from: Channel
  to: Channel
}

export function successionsOf(scope: ChangeScope): Succession[] {
  return scope.changesTo('Channel').flatMap(({ before, after: to }) => {
    if (before || !to || to.deadLettersOf) return []
    const planned = scope.after
      .dependentsOf(keyOf(to), 'MigrationPlan')
      .filter((plan) => plan.to === keyOf(to))
      .map((plan) => scope.before.byKey(plan.from))
    const named = earlierNames(to.name).map((name) => scope.before.get('Channel', name))
    const predecessors = new Set([named.find(Boolean), ...planned])
    return [...predecessors].flatMap((from) => (from?.kind === 'Channel' ? [{ from, to }] : []))
  })
}
