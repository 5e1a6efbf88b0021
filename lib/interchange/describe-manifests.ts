import { allOf, counted } from '@/lib/model/prose'
import type { ManifestTotals } from './xregistry/read'

export function describeManifests({
  manifests,
  endpoints,
  messageGroups,
  messages,
  eventTypes,
  schemas,
}: ManifestTotals): string {
  const totals = {
    endpoint: endpoints,
    'message group': messageGroups,
    message: messages,
    'event type': eventTypes,
    schema: schemas,
  }
  return `${counted(manifests, 'manifest')}, with ${allOf(Object.entries(totals).map(([noun, count]) => counted(count, noun)))}.`
}
