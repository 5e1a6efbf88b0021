import { allOf } from '@/lib/model/prose'
import { defineRule } from '../rule'
import { affectedOf } from '../scope/impact'
import { retirementsOf } from '../scope/retirements'

export const sunset = defineRule({
  id: 'evolution/sunset',
  requires: "Nothing is retired while a service still uses it, until a published plan's sunset date has passed.",
  why: 'A consumer whose topic goes quiet sees no error.',
  *checkChange(scope) {
    for (const { what, at, consumers, producers, sunset: date, isPastSunset } of retirementsOf(scope)) {
      // A producer that names no events sends whatever the channel carries, so it holds only the channel itself.
      const holders = at.resource.startsWith('Channel/') && at.pointer === '/lifecycle' ? producers : []
      const users = new Set([...consumers.map(({ service }) => service), ...holders].map(({ name }) => name))
      if (users.size === 0 || isPastSunset) continue
      yield {
        at,
        about: what,
        affects: affectedOf(consumers),
        message: `${what}, but ${allOf(users)} still ${users.size === 1 ? 'uses' : 'use'} it.`,
        fix: date
          ? `Wait until they have moved, or until after the sunset on ${date}.`
          : 'Move them first, or publish a MigrationPlan with a sunset date.',
      }
    }
  },
})
