import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { allOf } from '@/lib/model/prose'
import { at, defineRule, type Place, type Violation } from '../rule'

interface Protection {
  residency?: string
  access?: string[]
  tls?: boolean
  /** 0: none. 1: a secret. 2: a client certificate. Absent for a sink, which is not reached through a broker. */
  authentication?: number
}

function protectionOf(catalog: Catalog, { broker: name, residency, access }: Channel): Protection {
  const { tls, authentication = 'none' } = catalog.get('Broker', name) ?? {}
  const strength = authentication === 'mtls' ? 2 : authentication === 'none' ? 0 : 1
  return { residency, access, tls: tls ?? authentication === 'mtls', authentication: strength }
}

function* leaks(
  catalog: Catalog,
  primary: Channel,
  name: string,
  held: Protection,
  place: (key: string) => Place,
): Generator<Violation> {
  const wanted = protectionOf(catalog, primary)
  const leak = (key: string, about: string, problem: string, fix: string): Violation => ({
    at: place(key),
    about: `${primary.name} ${name} ${key} ${about}`.trim(),
    message: `${name} holds the failed records of ${primary.name}, but ${problem}.`,
    fix,
  })

  if (wanted.residency && held.residency !== wanted.residency) {
    const problem = `its residency is ${held.residency ?? 'not stated'}`
    yield leak('residency', held.residency ?? '', problem, `Set residency to ${wanted.residency}.`)
  }
  const strangers = held.access?.filter((team) => !wanted.access?.includes(team)).sort() ?? ['anyone']
  if (wanted.access && strangers.length > 0) {
    const fix = `Limit access to teams that may read ${primary.name}.`
    yield leak('access', strangers.join(' '), `${allOf(strangers)} may read it too`, fix)
  }
  if ((wanted.tls && !held.tls) || (held.authentication ?? Infinity) < (wanted.authentication ?? 0)) {
    const key = held.authentication === undefined ? 'tls' : 'broker'
    yield leak(key, '', 'is reached over a weaker transport', `Give it the TLS and authentication of ${primary.name}.`)
  }
}

export const containment = defineRule({
  id: 'dead-letter/containment',
  requires: "A dead-letter channel or sink has its primary's residency, no wider access and no weaker transport.",
  why: 'Failed records hold the same data as good ones, and are kept longer and watched less.',
  fixed: true,
  *check(scope) {
    const { catalog } = scope
    for (const channel of scope.all('Channel')) {
      const primary = catalog.get('Channel', channel.deadLettersOf)
      if (primary)
        yield* leaks(catalog, primary, channel.name, protectionOf(catalog, channel), (key) => at(channel, key))
    }
    for (const { channel: primary, consumption, place } of scope.consumers) {
      const { channel: name, sink } = consumption.deadLetter ?? {}
      const channel = catalog.get('Channel', name)
      if (channel && channel.deadLettersOf !== primary.name) {
        yield* leaks(catalog, primary, channel.name, protectionOf(catalog, channel), () =>
          place('deadLetter', 'channel'),
        )
      }
      if (sink) yield* leaks(catalog, primary, sink.name, sink, (key) => place('deadLetter', 'sink', key))
    }
  },
})
