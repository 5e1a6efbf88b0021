import type { Catalog } from '@/lib/model/catalog'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { ReadDocuments } from './read'

/** Owners, client settings, alerts, runbooks and reasons. */
const NO_PLACE = /^(catalog\/owner|topic\/(contract|capacity-alert)|producer\/|consumer\/)/

/** The rules word their fixes for catalog files. By rule and pointer, these are the same in a document's terms. */
const FIXES = new Map([
  ['security/scheme /authentication', "List a security scheme under the server's security."],
  ['security/scheme /broker', 'Add a server, with a security scheme under its security.'],
  ['broker/tls /tls', 'Use the protocol kafka-secure.'],
  ['broker/tls /authentication', "List a security scheme under the server's security."],
  ['envelope/cloudevents /source', 'Add the headers ce_type and ce_source, each with a const.'],
  [
    'topic/replication /replication',
    "In the channel's Kafka binding, set replicas to 3, and min.insync.replicas to 2 under topicConfiguration.",
  ],
])

/** Whether the document only lacks something that few documents have, or that takes a catalog file. */
function isOnlySilent({ rule, resource, pointer }: Finding, catalog: Catalog): boolean {
  const subject = resource && catalog.byKey(resource)
  if (subject?.kind === 'Event' && rule === 'envelope/cloudevents') {
    return (pointer === '/source' && !subject.source) || (pointer === '/contentType' && !subject.contentType)
  }
  if (subject?.kind !== 'Channel') return false
  if (rule === 'topic/replication') return (subject.replication?.minInSync ?? 1) === 1
  return rule === 'schema/registered' || rule === 'evolution/migration-plan'
}

/** With no catalog to complete it, a document is not blamed for what it has no place to say. */
export function findingsOnDocuments(
  findings: readonly Finding[],
  { keys: described, pairs }: ReadDocuments,
  catalog: Catalog,
): Finding[] {
  // A new channel in a document that never had a server opens no new gap.
  const alreadyServerless = new Set(
    pairs
      .flatMap(({ before, after }) => (before.servers.length === 0 && after ? after.channels : []))
      .map(({ name }) => `Channel/${name}`),
  )
  return findings.flatMap((finding) => {
    const { rule, resource } = finding
    if (!resource || !described.has(resource)) return finding
    if (NO_PLACE.test(rule)) return []
    const isExcused = isOnlySilent(finding, catalog) || (rule === 'security/scheme' && alreadyServerless.has(resource))
    const severity = isExcused && isBlocking(finding) ? 'warning' : finding.severity
    return { ...finding, severity, fix: FIXES.get(`${rule} ${finding.pointer}`) ?? finding.fix }
  })
}
