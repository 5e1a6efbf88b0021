import { allOf } from '@/lib/model/prose'
import { at, defineRule, type Violation } from '../rule'
import type { ChangeScope } from '../scope/change-scope'
import { affectedOf } from '../scope/impact'
import { retirementsOf } from '../scope/retirements'

function* latecomers(scope: ChangeScope): Generator<Violation> {
  for (const { before, after } of scope.changesTo('Service')) {
    if (!after) continue
    for (const side of ['produces', 'consumes'] as const) {
      for (const [index, { channel }] of after[side]?.entries() ?? []) {
        const isRetired = [scope.before, scope.after].every(
          (state) => state.get('Channel', channel)?.lifecycle === 'retired',
        )
        if (!isRetired || before?.[side]?.some((use) => use.channel === channel)) continue
        yield {
          at: at(after, side, index, 'channel'),
          about: `${side} ${channel}`,
          message: `${after.name} starts to use ${channel}, which is retired.`,
          fix: 'Use the channel that took its place.',
        }
      }
    }
  }
}

export const sunset = defineRule({
  id: 'evolution/sunset',
  requires: "Nothing is retired while a service still uses it, until a published plan's sunset date has passed.",
  why: 'A consumer whose topic goes quiet sees no error.',
  *checkChange(scope) {
    for (const { what, at: place, consumers, producers, sunset: date, isPastSunset } of retirementsOf(scope)) {
      // A producer that names no events sends whatever the channel carries, so it holds only the channel itself.
      const holders = place.resource.startsWith('Channel/') && place.pointer === '/lifecycle' ? producers : []
      const users = new Set([...consumers.map(({ service }) => service), ...holders].map(({ name }) => name))
      if (users.size === 0 || isPastSunset) continue
      yield {
        at: place,
        about: what,
        affects: affectedOf(consumers),
        message: `${what}, but ${allOf(users)} still ${users.size === 1 ? 'uses' : 'use'} it.`,
        fix: date
          ? `Wait until they have moved, or until after the sunset on ${date}.`
          : 'Move them first, or publish a MigrationPlan with a sunset date.',
      }
    }
    yield* latecomers(scope)
  },
})
