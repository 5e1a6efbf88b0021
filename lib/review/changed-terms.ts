// What a consumer relies on besides the payload's fields.

import { isWithin } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import type { RegistryConfig } from '@/lib/model/kinds/registry-config'
import type { Schema } from '@/lib/model/kinds/schema'
import { allOf } from '@/lib/model/prose'
import { levelOf } from '@/lib/model/registry-config'
import { consumersOf, consumersOfSchema, entriesOf, topicNameOf, type Consumer } from '@/lib/model/topology'
import { strictest } from '@/lib/rules/scope/binding-history'
import type { ChangeScope } from '@/lib/rules/scope/change-scope'
import { touches } from '@/lib/rules/scope/impact'
import { isRepartitioned } from '@/lib/rules/scope/plans'
import { reachOf } from './reach'

export interface ChangedTerms {
  consumers: Consumer[]
  /** The rest of a sentence that starts with a consumer's name. */
  reason: string
}

const DELIVERIES: Channel['delivery'][] = [undefined, 'at-most-once', 'at-least-once', 'exactly-once']

/** Stating what was left unsaid changes nothing for anyone. */
function isReplaced(before: string | undefined, after: string | undefined): boolean {
  return before !== undefined && before !== after
}

function changing(terms: Record<string, boolean>): string[] {
  return Object.keys(terms).filter((term) => terms[term])
}

function whose(name: string, terms: string[]): string {
  return `reads ${name}, whose ${allOf(terms)} ${terms.length === 1 ? 'changes' : 'change'}.`
}

/** The topic of each event and message. */
function addressesOf(channel: Channel): Map<string, string> {
  const usual = topicNameOf(channel)
  return new Map([
    ...entriesOf(channel).map(({ event, address = usual }) => [`event ${event}`, address] as const),
    ...(channel.messages ?? []).map(({ name, address = usual }) => [`message ${name}`, address] as const),
    ['channel', usual],
  ])
}

function* ofChannel(catalog: Catalog, before: Channel, after: Channel): Generator<ChangedTerms> {
  const { name } = before
  const consumers = consumersOf(catalog, name)
  const addresses = addressesOf(after)
  const terms = changing({
    broker: isReplaced(before.broker, after.broker),
    address: [...addressesOf(before)].some(([what, address]) => (addresses.get(what) ?? address) !== address),
    partitioning: isRepartitioned(before, after),
    ordering: isReplaced(before.ordering, after.ordering),
    cleanup: isReplaced(before.cleanup, after.cleanup),
    'subject naming': isReplaced(before.subjectNaming, after.subjectNaming),
    'delivery guarantee': DELIVERIES.indexOf(after.delivery) < DELIVERIES.indexOf(before.delivery),
    'list of messages': before.messages?.some((message) => !addresses.has(`message ${message.name}`)) ?? false,
  })
  if (terms.length > 0) yield { consumers, reason: whose(name, terms) }

  const mayRead = ({ access }: Channel, { service }: Consumer): boolean =>
    access?.some((team) => team === service.owner) ?? true
  yield {
    consumers: consumers.filter((consumer) => mayRead(before, consumer) && !mayRead(after, consumer)),
    reason: `loses its team's access to ${name}.`,
  }

  const isEncrypted = ({ encryptedFields = [] }: Channel, path: string): boolean =>
    encryptedFields.some((field) => isWithin(path, field))
  for (const path of [before, after].flatMap(({ encryptedFields = [] }) => encryptedFields)) {
    if (isEncrypted(before, path) === isEncrypted(after, path)) continue
    yield {
      consumers: consumers.filter(({ consumption }) => touches(consumption.fields, path)),
      reason: `uses "${path}", which is ${isEncrypted(after, path) ? 'now' : 'no longer'} encrypted on ${name}.`,
    }
  }
}

function* ofEvent(catalog: Catalog, before: Event, after: Event): Generator<ChangedTerms> {
  const { name } = before
  const terms = changing({
    'CloudEvents type': (before.type ?? name) !== (after.type ?? name),
    subject: isReplaced(before.subject, after.subject),
    'content type': isReplaced(before.contentType, after.contentType),
  })
  if (terms.length > 0) yield { consumers: reachOf(catalog, `Event/${name}`).consumers, reason: whose(name, terms) }
}

/** Otherwise a level could be lowered in one proposal, for a break to pass in the next. */
function* ofLevel({ before: catalog, after: proposed }: ChangeScope, after: Schema): Generator<ChangedTerms> {
  const before = catalog.get('Schema', after.name)
  if (!before) return
  const [was, is] = [levelOf(catalog, before), levelOf(proposed, after)]
  if (was === is || was === 'NONE' || strictest(was, is) === is) return
  const reason = `reads ${before.name}, whose level changes from ${was} to ${is}.`
  yield { consumers: consumersOfSchema(catalog, before.name), reason }
}

/** Records that are still stored name a version by its id, so purging one concerns every consumer. */
function* ofSubject(catalog: Catalog, after: RegistryConfig): Generator<ChangedTerms> {
  const { name, alias, deletedVersions = [], purgedVersions = [] } = after
  const before = catalog.get('RegistryConfig', name)
  const consumers = consumersOfSchema(catalog, name)
  if (alias !== undefined && alias !== before?.alias)
    yield { consumers, reason: `reads ${name}, which becomes an alias.` }
  for (const version of purgedVersions.filter((number) => !before?.purgedVersions?.includes(number))) {
    yield { consumers, reason: `could no longer decode records of version ${version} of ${name}.` }
  }
  for (const version of deletedVersions.filter((number) => !before?.deletedVersions?.includes(number))) {
    const pinned = consumers.filter(({ consumption }) => consumption.version === version)
    yield { consumers: pinned, reason: `reads with version ${version} of ${name}, which is deleted.` }
  }
}

export function* changedTermsOf(scope: ChangeScope): Generator<ChangedTerms> {
  const configs = scope.changesTo('RegistryConfig')
  const isInherited = configs.some(({ before, after }) => before?.compatibility !== after?.compatibility)
  const schemas = isInherited
    ? scope.after.all('Schema')
    : scope.changesTo('Schema').flatMap(({ after }) => after ?? [])
  for (const schema of schemas) yield* ofLevel(scope, schema)
  for (const { after } of configs) if (after) yield* ofSubject(scope.before, after)
  for (const { before, after } of scope.changesTo('Channel')) {
    if (before && after) yield* ofChannel(scope.before, before, after)
  }
  for (const { before, after } of scope.changesTo('Event')) {
    if (before && after) yield* ofEvent(scope.before, before, after)
  }
}
