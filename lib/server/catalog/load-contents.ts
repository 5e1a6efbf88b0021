import type { CatalogContents } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import type { SchemaVersion } from '@/lib/model/schema-version'
import type { Queries } from '../database/database'

/** The registry context that the catalog's schemas live in. */
export const DEFAULT_CONTEXT = '.'

interface VersionRow {
  subject: string
  version: number
  references: string
  body: string
  at: Date
}

/** What the publications after `since`, up to and including `until`, left behind. */
export async function loadContents(db: Queries, since: number, until: number): Promise<CatalogContents> {
  const latest = await db.$queryRaw<{ body: string; removed: boolean }[]>`
    SELECT c.body, r.removed
    FROM (
      SELECT DISTINCT ON (key) digest, removed, "ledgerIndex" FROM "Revision"
      WHERE "publicationNumber" > ${since} AND "publicationNumber" <= ${until}
      ORDER BY key, "ledgerIndex" DESC
    ) r JOIN "Content" c USING (digest)
    ORDER BY r."ledgerIndex"`
  const rows = await db.$queryRaw<VersionRow[]>`
    SELECT v.subject, v.version, v."references", c.body, p.at
    FROM "SchemaVersion" v
    JOIN "Content" c ON c.digest = v.digest
    JOIN "Revision" r ON r."ledgerIndex" = v."ledgerIndex"
    JOIN "Publication" p ON p.number = r."publicationNumber"
    WHERE v.context = ${DEFAULT_CONTEXT} AND p.number <= ${until} AND r.key IN (
      SELECT key FROM "Revision" WHERE "publicationNumber" > ${since} AND "publicationNumber" <= ${until}
    )
    ORDER BY v.version`

  const versions = new Map<string, SchemaVersion[]>()
  for (const { subject, version, references, body, at } of rows) {
    const { format, text, draft } = JSON.parse(body) as Schema
    const held = versions.get(subject) ?? []
    const previous = held.at(-1)
    if (previous) previous.supersededAt = at.toISOString()
    held.push({ version, format, text, draft, references: JSON.parse(references) as SchemaVersion['references'] })
    versions.set(subject, held)
  }
  return { entries: latest.map(({ body, removed }) => ({ resource: JSON.parse(body) as Resource, removed })), versions }
}
