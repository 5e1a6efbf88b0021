import type { Catalog } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Service } from '@/lib/model/kinds/service'
import {
  channelsOfEvent,
  type Consumer,
  consumersOf,
  entriesOf,
  producersOf,
  schemasOfEvent,
} from '@/lib/model/topology'
import { at, type Place } from '../rule'
import type { ChangeScope } from './change-scope'
import { plansFrom } from './plans'

/** Something that services could use, and that the change takes away. */
export interface Retirement {
  what: string
  at: Place
  /** Those that still use it once the change is made. */
  consumers: Consumer[]
  producers: Service[]
  /** From a published plan: one that comes with the retirement has given nobody notice. */
  sunset?: string
  isPastSunset: boolean
}

function usersOf(catalog: Catalog, channels: Channel[], event?: string): Pick<Retirement, 'consumers' | 'producers'> {
  const carries = (events?: string[]): boolean => event === undefined || (events?.includes(event) ?? true)
  return {
    consumers: channels
      .flatMap(({ name }) => consumersOf(catalog, name))
      .filter((use) => carries(use.consumption.events)),
    producers: channels
      .flatMap(({ name }) => producersOf(catalog, name))
      .filter((use) => carries(use.production.events))
      .map(({ service }) => service),
  }
}

export function* retirementsOf(scope: ChangeScope): Generator<Retirement> {
  const retirement = (
    what: string,
    place: Place,
    keys: ResourceKey[],
    channels: Channel[],
    event?: string,
  ): Retirement => {
    const plans = keys.flatMap((key) => plansFrom(scope.before, key))
    const sunset = plans
      .flatMap((plan) => plan.sunset ?? [])
      .sort()
      .at(-1)
    const isPastSunset = sunset !== undefined && sunset < dayOf(scope.now)
    return { what, at: place, sunset, isPastSunset, ...usersOf(scope.after, channels, event) }
  }
  const retires = (before: { lifecycle?: string }, after?: { lifecycle?: string }): boolean =>
    before.lifecycle !== 'retired' && (!after || after.lifecycle === 'retired')

  for (const { before, after } of scope.changesTo('Channel')) {
    if (!before) continue
    const keys = [keyOf(before)]
    if (!after || retires(before, after)) {
      yield retirement(`${before.name} is retired`, at(before, 'lifecycle'), keys, [before])
      continue
    }
    const kept = new Set(entriesOf(after).map(({ event }) => event))
    for (const { event } of entriesOf(before).filter((entry) => !kept.has(entry.event))) {
      yield retirement(
        `${event} leaves ${after.name}`,
        at(after, 'events'),
        [...keys, `Event/${event}`],
        [after],
        event,
      )
    }
  }

  for (const { before, after } of scope.changesTo('Event')) {
    if (!before) continue
    const { name } = before
    const channels = channelsOfEvent(scope.after, name)
    if (!after || retires(before, after)) {
      yield retirement(`${name} is retired`, at(before, 'lifecycle'), [keyOf(before)], channels, name)
      continue
    }
    const replaced = new Set(scope.schemaSteps.filter(({ swappedAt }) => swappedAt).map(({ from }) => from.name))
    for (const schema of schemasOfEvent(before)) {
      if (schemasOfEvent(after).includes(schema) || replaced.has(schema)) continue
      yield retirement(`${name} loses the schema ${schema}`, at(after), [keyOf(after)], channels, name)
    }
  }
}
