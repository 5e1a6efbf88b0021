// What an edit to a document breaks, beyond what the rules find when they compare its payloads as schemas.

import { protocolNameOf } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import { isSame } from '@/lib/model/digest'
import type { Finding, Severity } from '@/lib/model/finding'
import type { ResourceKey } from '@/lib/model/keys'
import { plansFrom } from '@/lib/rules/scope/plans'
import type { ApiChannel, ApiDocument, ApiUse } from './document'
import type { ApiMessage } from './message'
import type { DocumentPair } from './pairs'
import { type Part, placeOf } from './part'
import { receiverBreaks } from './receiver-breaks'

interface Break {
  at: Part
  message: string
  /** A plan from one of these announces the change. */
  of: ResourceKey[]
  severity?: Severity
}

const VERBS = { send: 'sends', receive: 'receives' }
const HARM = { send: 'Its consumers would get nothing.', receive: 'What others send would go unread.' }

const shown = ({ address, id }: ApiChannel): string => address || id
const protocolsOf = ({ servers }: ApiChannel): string[] => servers.map(({ broker }) => protocolNameOf(broker))

function usesAt({ uses }: ApiDocument, channel: ApiChannel): ApiUse[] {
  return uses.filter((use) => use.channel === channel || (channel.address && use.channel.address === channel.address))
}

function* messageBreaks(before: ApiMessage, after: ApiMessage): Generator<Omit<Break, 'of'>> {
  const { label } = before
  const [key, payload] = [after.part.get('bindings', 'kafka', 'key'), after.part.get('payload')]
  if (before.keyShape !== undefined && (before.keyShape !== after.keyShape || before.key !== after.key)) {
    yield { at: key, message: `The key of ${label} changes, so records of one entity would land on another partition.` }
  }
  if (before.event.type !== undefined && before.event.type !== after.event.type) {
    const message = `The CloudEvents type ${before.event.type} changes, so consumers would not recognise the event.`
    yield { at: after.part.get('headers'), message }
  }
  const [was, is] = [before, after].map(({ event }) => event.contentType?.split(';')[0]?.trim().toLowerCase())
  if (was && is && was !== is) {
    yield { at: after.part.get('contentType'), message: `The content type of ${label} changes from ${was} to ${is}.` }
  }
  if (!isSame(before.gaps, after.gaps) && after.gaps.length > 0) {
    yield {
      at: payload,
      message: `The payload of ${label} changes in a part that cannot be read, so it is not proved safe.`,
    }
  } else if ((before.payload || before.gaps.length > 0) && !after.payload && after.gaps.length === 0) {
    yield { at: payload, message: `${label} loses its payload, so nothing says any longer what it holds.` }
  } else if (before.payload && before.name !== after.name && before.payload.identity !== after.payload?.identity) {
    yield {
      at: payload,
      message: `The payload of ${label} changes, and parts from that of another message that shared it.`,
    }
  }
}

function* headerBreaks(before: ApiMessage, after: ApiMessage, actions: Set<ApiUse['action']>): Generator<string> {
  const only = (one: ApiMessage, other: ApiMessage): string[] =>
    one.requiredHeaders.filter((name) => !other.requiredHeaders.includes(name))
  for (const name of actions.has('send') ? only(before, after) : [])
    yield `${before.label} no longer always has the header ${name}, which its consumers may read.`
  for (const name of actions.has('receive') ? only(after, before) : [])
    yield `${before.label} now needs the header ${name}, which its senders may leave out.`
}

function* channelBreaks(
  { before, messages }: DocumentPair,
  after: ApiDocument,
  earlier: ApiChannel,
  later: ApiChannel,
): Generator<Break> {
  const key: ResourceKey = `Channel/${earlier.name}`
  if (earlier.address && earlier.address.replace(/\{[^{}]*\}/g, '{}') !== later.address.replace(/\{[^{}]*\}/g, '{}')) {
    const message = `The address ${earlier.address} changes to ${later.address || 'none'}, so its users would no longer meet.`
    const at = later.part.get('bindings', 'kafka', 'topic').or(later.part.get('address')).or(later.part)
    yield { at, message, of: [key] }
  }
  const protocols = protocolsOf(later)
  for (const lost of protocolsOf(earlier).filter((name) => protocols.length > 0 && !protocols.includes(name))) {
    const message = `${shown(earlier)} is no longer served over ${lost}.`
    yield { at: later.servers[0]?.part.get('protocol') ?? later.part, message, of: [key] }
  }

  const [was, is] = [usesAt(before, earlier), usesAt(after, later)]
  for (const message of earlier.messages) {
    const successor = messages.get(earlier)?.get(message)
    const notice = {
      of: [key, `Event/${message.name}`] as ResourceKey[],
      severity: message.isDeprecated ? ('warning' as const) : undefined,
    }
    if (!successor) {
      const at = later.part.get('messages').or(later.part)
      yield {
        ...notice,
        at,
        message: `${message.label} is removed from ${shown(earlier)}, where others may rely on it.`,
      }
      continue
    }
    const now = is.filter((use) => use.messages.includes(successor))
    const actions = new Set(was.filter((use) => use.messages.includes(message)).map(({ action }) => action))
    for (const sentence of headerBreaks(message, successor, actions)) {
      yield { ...notice, at: successor.part.get('headers'), message: sentence }
    }
    for (const action of [...actions].filter((lost) => !now.some((use) => use.action === lost))) {
      const reversed = now.find((use) => !actions.has(use.action))
      const what = reversed
        ? `now ${VERBS[reversed.action]} ${message.label} on ${shown(earlier)}, and no longer ${VERBS[action]} it`
        : `no longer ${VERBS[action]} ${message.label} on ${shown(earlier)}`
      const at =
        reversed?.part.get('action').or(reversed.part) ?? is.find((use) => use.action === action)?.part ?? later.part
      yield { ...notice, at, message: `${before.name} ${what}. ${HARM[action]}` }
    }
  }
  for (const { action } of earlier.messages.size === 0 ? was : []) {
    if (is.some((use) => use.action === action)) continue
    yield {
      at: later.part,
      message: `${before.name} no longer ${VERBS[action]} on ${shown(earlier)}. ${HARM[action]}`,
      of: [key],
    }
  }
}

function* breaksOf(pair: DocumentPair): Generator<Break> {
  const { before, after, channels, messages } = pair
  if (!after) {
    if (!before.isService || before.channels.length === 0) return
    const message = `The document of ${before.name} is removed, with channels that others may rely on.`
    return yield { at: before.part.get('info', 'title'), message, of: [`Service/${before.name}`] }
  }
  for (const earlier of before.channels) {
    const later = channels.get(earlier)
    const key: ResourceKey = `Channel/${earlier.name}`
    if (!later) {
      const isAnnounced = earlier.messages.size > 0 && [...earlier.messages].every(({ isDeprecated }) => isDeprecated)
      const message = `The channel ${shown(earlier)} is removed, though others may rely on it.`
      yield { at: after.part.get('channels'), message, of: [key], severity: isAnnounced ? 'warning' : undefined }
      continue
    }
    yield* channelBreaks(pair, after, earlier, later)
    for (const message of earlier.messages) {
      const successor = messages.get(earlier)?.get(message)
      for (const found of successor ? messageBreaks(message, successor) : []) {
        yield { ...found, of: [`Event/${message.name}`, key] }
      }
    }
  }
}

type Placed = Omit<Finding, 'rule' | 'severity'> & Pick<Break, 'of' | 'severity'>

/** A level that someone has stated says who deploys first. Without one, a sender cannot count on its receivers to. */
function* sentPayloadBreaks({ before, messages }: DocumentPair, base: Catalog): Generator<Placed> {
  const sent = new Set(before.uses.flatMap((use) => (use.action === 'send' ? use.messages : [])))
  for (const [channel, successors] of messages) {
    for (const [{ name, label, hints, payload }, { payload: next }] of [...successors].filter(([one]) =>
      sent.has(one),
    )) {
      const schema = base.get('Event', name)?.schema ?? name
      const level = hints.compatibility ?? base.get('Schema', schema)?.compatibility
      if (level !== undefined || !payload || !next) continue
      for (const { message, field, witness, pointer = '' } of receiverBreaks(payload, next)) {
        const of: ResourceKey[] = [`Schema/${schema}`, `Event/${name}`, `Channel/${channel.name}`]
        yield { ...next.locate(pointer), of, field, witness, message: `Receivers of ${label} would break. ${message}` }
      }
    }
  }
}

/** `catalog` holds the edited files, whose migration plans turn a break into a warning. `base` is what they change. */
export function breakingChanges(pairs: readonly DocumentPair[], base: Catalog, catalog: Catalog): Finding[] {
  const findings = new Map<string, Finding>()
  const isPlanned = (key: ResourceKey): boolean => plansFrom(catalog, key).length > 0
  for (const pair of pairs) {
    const placed = Array.from(breaksOf(pair), ({ at, ...rest }): Placed => ({ ...rest, ...placeOf(at.written) }))
    for (const { message, of, severity, ...place } of [...placed, ...sentPayloadBreaks(pair, base)]) {
      findings.set(JSON.stringify([place.file, place.line, place.column, message]), {
        rule: 'asyncapi/breaking-change',
        severity: severity ?? (of.some(isPlanned) ? 'warning' : 'error'),
        message,
        fix: `Keep it and add the new beside it, or add a MigrationPlan from ${of[0]} in a catalog file.`,
        resource: of[0],
        ...place,
      })
    }
  }
  return [...findings.values()]
}
