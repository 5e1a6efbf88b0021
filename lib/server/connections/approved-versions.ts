import type { LedgerEntry, PublishMode } from '@/lib/ledger/entry'
import { Catalog } from '@/lib/model/catalog'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import type { Queries } from '../database/database'
import type { Prisma, SchemaVersion } from '../database/generated/client'
import { loadContent } from '../proposals/revision'

const APPROVED: PublishMode[] = ['reviewed', 'emergency', 'exempt']

/**
 * Those among some versions that had all the approvals which production takes. An imported one had none, and nor had
 * one that was in development under the policy of its day, whatever its name counts as now.
 */
export async function approvedVersions(
  db: Queries,
  catalog: Catalog,
  among: Prisma.SchemaVersionWhereInput,
): Promise<Pick<SchemaVersion, 'subject' | 'version' | 'ledgerIndex'>[]> {
  const versions = await db.schemaVersion.findMany({
    where: { AND: [among, { withdrawn: false, revision: { publication: { mode: { in: APPROVED } } } }] },
    select: { subject: true, version: true, ledgerIndex: true },
  })
  const entries = await db.ledgerEntry.findMany({
    where: { index: { in: versions.map(({ ledgerIndex }) => ledgerIndex) } },
  })
  const digests = new Map(
    entries.map(({ index, body }) => [index, (JSON.parse(body) as LedgerEntry).publication?.policyDigest]),
  )
  const content = await loadContent(db, [...digests.values()])
  return versions.filter(({ subject, ledgerIndex }) => {
    const schema = catalog.get('Schema', subject)
    const then = content(digests.get(ledgerIndex))
    const policies = [policyOf(catalog), then?.kind === 'Policy' ? then : policyOf(Catalog.empty)]
    return schema && !policies.some((policy) => isDevelopment(policy, schema))
  })
}
