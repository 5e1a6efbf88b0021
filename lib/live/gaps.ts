// What could not be read, as findings.

import type { Catalog } from '@/lib/model/catalog'
import type { ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { topicNameOf } from '@/lib/model/topology'
import { DRIFT } from '@/lib/rules/live/drift'
import { at } from '@/lib/rules/rule'
import type { RuleFinding } from '@/lib/rules/run'
import { type Declared, type Ignored, isIgnored } from './declared'
import { asFindings, type Drift } from './findings'
import { type Gap, type Observation, type Part, splitPart, type Unknown } from './observation'
import { sinceText, someOf } from './quantities'

const PARTS: Record<string, string> = {
  groups: 'The list of groups',
  storage: 'The size of topics',
  acls: 'Who may read each topic',
  topic: 'The state of',
  settings: 'The configuration of',
  offsets: 'The number of records in',
  copies: 'The use of disks by',
  group: 'The lag of',
}

export function matters({ part }: Gap, ignored: Ignored): boolean {
  const { name } = splitPart(part)
  return name === undefined || !isIgnored(name, ignored)
}

/** One finding for each cause, however many topics or groups it hides. */
export function* ofGaps(broker: string, gaps: Gap[], ignored: Ignored): Generator<Drift> {
  const causes = new Map<string, { kind: string; gap: Gap; names: string[] }>()
  for (const gap of gaps.toSorted((first, second) => first.since.localeCompare(second.since))) {
    if (!matters(gap, ignored)) continue
    const { kind, name } = splitPart(gap.part)
    const about = `${kind} ${gap.reason}`
    const cause = causes.get(about) ?? { kind, gap, names: [] }
    if (name !== undefined) cause.names.push(name)
    causes.set(about, cause)
  }
  for (const [about, { kind, gap, names }] of causes) {
    yield {
      rule: DRIFT.unknown,
      at: at({ kind: 'Broker', name: broker }),
      about,
      message: `${[PARTS[kind], someOf(names)].join(' ').trim()} on ${broker} is ${sinceText(gap)}`,
      fix: gap.needs
        ? `Grant the connection ${gap.needs}.`
        : "Check the cluster's nodes, and test the connection in Settings.",
    }
  }
}

function partsOf(declared: Declared, key: ResourceKey): Part[] {
  const ofTopic = (channel: Channel, ...kinds: ('topic' | 'settings' | 'offsets')[]): Part[] =>
    kinds.map((kind) => `${kind}/${topicNameOf(channel)}` as const)
  const resource = declared.catalog.byKey(key)
  if (resource?.kind === 'Channel' && resource.broker === declared.broker) {
    const holdsDeadLetters = declared.deadLetters.some(({ channel }) => channel === resource)
    return [
      ...ofTopic(resource, 'topic', 'settings', 'offsets'),
      'groups',
      ...(holdsDeadLetters ? (['acls'] as const) : []),
    ]
  }
  return declared.consumers
    .filter(({ service }) => service === resource)
    .flatMap(({ group, channel }) => [`group/${group}` as const, ...ofTopic(channel, 'topic', 'offsets')])
}

/** The gaps that keep a channel or service from being judged. Without them, its page would say that nothing is wrong. */
export function gapsAbout(declared: Declared, seen: Observation, key: ResourceKey): RuleFinding[] {
  if (seen.gaps.size === 0) return []
  const gaps = [...new Set(partsOf(declared, key))].flatMap((part) => seen.gaps.get(part) ?? [])
  return asFindings(declared.catalog, ofGaps(declared.broker, gaps, []))
}

/** For a broker that does not answer at all. */
export function silenceOf(catalog: Catalog, name: string, unknown: Unknown): RuleFinding[] {
  const message = `The state of ${name} is ${sinceText(unknown)} Any other drift on it is as it was last seen.`
  const fix = 'Test the connection in Settings.'
  return asFindings(catalog, [{ rule: DRIFT.unknown, at: at({ kind: 'Broker', name }), message, fix }])
}
