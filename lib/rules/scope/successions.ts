import { earlierNames } from '@/lib/model/channel-versions'
import { keyOf } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Resource } from '@/lib/model/resource'
import { topicOf } from '@/lib/model/topology'
import type { ChangeScope } from './change-scope'

/** A channel that takes over from a published one: by its name (`orders.v2`), by a plan, or by naming the same topic. */
export interface Succession {
  from: Channel
  to: Channel
}

function predecessorsOf(scope: ChangeScope, to: Channel): (Resource | undefined)[] {
  const planned = scope.after
    .dependentsOf(keyOf(to), 'MigrationPlan')
    .filter((plan) => plan.to === keyOf(to))
    .map((plan) => scope.before.byKey(plan.from))
  const named = earlierNames(to.name).map((name) => scope.before.get('Channel', name))
  return [named.find(Boolean), ...planned]
}

export function successionsOf(scope: ChangeScope): Succession[] {
  let holders: Map<string, Channel> | undefined
  const holderOf = (topic: string): Channel | undefined =>
    (holders ??= new Map(scope.before.all('Channel').map((channel) => [topicOf(channel), channel]))).get(topic)

  return scope.changesTo('Channel').flatMap(({ before, after: to }) => {
    if (!to) return []
    const claimed = before && topicOf(before) === topicOf(to) ? undefined : holderOf(topicOf(to))
    const predecessors = new Set([claimed, ...(before || to.deadLettersOf ? [] : predecessorsOf(scope, to))])
    return [...predecessors].flatMap((from) => (from?.kind === 'Channel' ? [{ from, to }] : []))
  })
}
