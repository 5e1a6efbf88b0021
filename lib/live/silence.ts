// A figure that cannot be read crosses no threshold, so the broker's owner has to hear of that instead.

import type { Catalog } from '@/lib/model/catalog'
import { counted } from '@/lib/model/prose'
import { MINUTE, type Unknown } from './observation'
import { sinceText } from './quantities'
import type { Threshold } from './thresholds'

const PATIENCE = 5 * MINUTE

function patient(catalog: Catalog, broker: string, unknown?: Unknown): Omit<Threshold, 'key' | 'text'> {
  const isLong = unknown && Date.now() - Date.parse(unknown.since) >= PATIENCE
  return {
    kind: 'silence',
    resource: `Broker/${broker}`,
    team: catalog.get('Broker', broker)?.owner,
    isCrossed: unknown ? isLong || undefined : false,
  }
}

/** For a broker that does not answer at all. */
export function silenceThreshold(catalog: Catalog, broker: string, unknown?: Unknown): Threshold {
  return {
    ...patient(catalog, broker, unknown),
    key: 'silence',
    text: () => (unknown ? `The state of ${broker} is ${sinceText(unknown)}` : `${broker} answers again.`),
  }
}

/** For one that answers, but not with what a threshold needs, as when an ACL is revoked or a node is down. */
export function unreadThreshold(catalog: Catalog, broker: string, thresholds: Threshold[]): Threshold {
  const unread = thresholds.flatMap((threshold) => threshold.unread ?? [])
  const [oldest] = unread.sort((first, second) => first.since.localeCompare(second.since))
  return {
    ...patient(catalog, broker, oldest),
    key: 'unread',
    text: () =>
      oldest
        ? `${counted(unread.length, 'threshold')} on ${broker} cannot be checked: ${sinceText(oldest)}`
        : `${broker} gives the figures for its thresholds again.`,
  }
}
