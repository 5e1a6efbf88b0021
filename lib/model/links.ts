import { toPointer } from './json'
import { keyOf, type Kind, type ResourceKey } from './keys'
import type { Channel } from './kinds/channel'
import type { Service } from './kinds/service'
import type { Resource } from './resource'

/** A name in one resource that stands for another. */
export interface Link {
  target: ResourceKey
  /** Where the name is written. */
  pointer: string
}

type Path = (string | number)[]
type Links = Generator<Link>

function* one(kind: Kind, name: string | undefined, ...path: Path): Links {
  if (name !== undefined) yield { target: keyOf({ kind, name }), pointer: toPointer(path) }
}

function* many(kind: Kind, names: string[] | undefined, ...path: Path): Links {
  for (const [index, name] of names?.entries() ?? []) yield* one(kind, name, ...path, index)
}

function* channelLinks(channel: Channel): Links {
  yield* one('Domain', channel.domain, 'domain')
  yield* one('Broker', channel.broker, 'broker')
  yield* many('Broker', channel.alternateBrokers, 'alternateBrokers')
  yield* one('Channel', channel.deadLettersOf, 'deadLettersOf')
  yield* one('Team', channel.capacityAlerts?.notify, 'capacityAlerts', 'notify')
  yield* many('Team', channel.access, 'access')
  for (const [index, entry] of channel.events?.entries() ?? []) {
    if (typeof entry === 'string') {
      yield* one('Event', entry, 'events', index)
    } else {
      yield* one('Event', entry.event, 'events', index, 'event')
      yield* one('Schema', entry.schema, 'events', index, 'schema')
    }
  }
  for (const [index, message] of channel.messages?.entries() ?? []) {
    yield* one('Schema', message.schema, 'messages', index, 'schema')
  }
}

function* serviceLinks(service: Service): Links {
  yield* one('Domain', service.domain, 'domain')
  for (const side of ['produces', 'consumes'] as const) {
    for (const [index, use] of service[side]?.entries() ?? []) {
      yield* one('Channel', use.channel, side, index, 'channel')
      yield* many('Event', use.events, side, index, 'events')
    }
  }
  for (const [index, { lagAlert, offsetReset, deadLetter }] of service.consumes?.entries() ?? []) {
    const at = ['consumes', index]
    yield* one('Team', lagAlert?.notify, ...at, 'lagAlert', 'notify')
    yield* many('Team', offsetReset?.allowed, ...at, 'offsetReset', 'allowed')
    yield* one('Channel', deadLetter?.channel, ...at, 'deadLetter', 'channel')
    yield* one('Team', deadLetter?.alert?.notify, ...at, 'deadLetter', 'alert', 'notify')
    yield* many('Team', deadLetter?.sink?.access, ...at, 'deadLetter', 'sink', 'access')
  }
}

export function* linksOf(resource: Resource): Links {
  yield* one('Team', resource.owner, 'owner')
  switch (resource.kind) {
    case 'Schema':
      for (const [index, { schema }] of resource.references?.entries() ?? []) {
        yield* one('Schema', schema, 'references', index, 'schema')
      }
      return
    case 'Event':
      yield* one('Domain', resource.domain, 'domain')
      yield* one('Schema', resource.schema, 'schema')
      return yield* many('Schema', resource.alternateSchemas, 'alternateSchemas')
    case 'Channel':
      return yield* channelLinks(resource)
    case 'Service':
      return yield* serviceLinks(resource)
    case 'Source':
      for (const [index, row] of resource.hitList?.rows.entries() ?? []) {
        yield* many('Event', row.keep, 'hitList', 'rows', index, 'keep')
      }
      return
    case 'MigrationPlan':
      yield { target: resource.from, pointer: '/from' }
      if (resource.to) yield { target: resource.to, pointer: '/to' }
      for (const [index, { service }] of resource.consumers?.entries() ?? []) {
        yield* one('Service', service, 'consumers', index, 'service')
      }
      return
    case 'Waiver':
      return yield { target: resource.resource, pointer: '/resource' }
    case 'RegistryConfig':
      return yield* one('Schema', resource.alias, 'alias')
    case 'Policy':
      yield* one('Team', resource.fallbackTeam, 'fallbackTeam')
      return yield* many('Team', resource.observedTeams, 'observedTeams')
  }
}
