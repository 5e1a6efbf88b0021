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
  supersededAt: string | null
  /** Null for one that came after the publications in question. */
  at: Date | null
}

/** The embedded database holds a whole answer in memory several times over, and never gives that memory back. */
const SCHEMAS_A_QUERY = 100

async function loadVersions(db: Queries, subjects: string[], until: number): Promise<Map<string, SchemaVersion[]>> {
  const versions = new Map<string, SchemaVersion[]>()
  for (let start = 0; start < subjects.length; start += SCHEMAS_A_QUERY) {
    // Subqueries go by primary key, where joins would be planned on statistics that a fresh import has not yet got.
    const rows = await db.$queryRaw<VersionRow[]>`
      SELECT v.subject, v.version, v."references", v."supersededAt",
        (SELECT body FROM "Content" c WHERE c.digest = v.digest) AS body,
        (
          SELECT p.at FROM "Publication" p
          WHERE p.number = (SELECT "publicationNumber" FROM "Revision" r WHERE r."ledgerIndex" = v."ledgerIndex")
            AND p.number <= ${until}
        ) AS at
      FROM "SchemaVersion" v
      WHERE v.context = ${DEFAULT_CONTEXT} AND v.subject = ANY(${subjects.slice(start, start + SCHEMAS_A_QUERY)})`
    for (const { subject, version, references, body, supersededAt, at } of rows.sort((a, b) => a.version - b.version)) {
      if (!at) continue
      const { format, text, draft } = JSON.parse(body) as Schema
      const held = versions.get(subject) ?? []
      const previous = held.at(-1)
      if (previous) previous.supersededAt ??= at.toISOString()
      held.push({
        version,
        format,
        text,
        draft,
        references: JSON.parse(references) as SchemaVersion['references'],
        ...(supersededAt && { supersededAt }),
      })
      versions.set(subject, held)
    }
  }
  return versions
}

/** What the publications after `since`, up to and including `until`, left behind. */
export async function loadContents(db: Queries, since: number, until: number): Promise<CatalogContents> {
  const latest = await db.$queryRaw<{ body: string; removed: boolean }[]>`
    SELECT (SELECT body FROM "Content" c WHERE c.digest = r.digest) AS body, r.removed
    FROM (
      SELECT DISTINCT ON (key) digest, removed, "ledgerIndex" FROM "Revision"
      WHERE "publicationNumber" > ${since} AND "publicationNumber" <= ${until}
      ORDER BY key, "ledgerIndex" DESC
    ) r
    ORDER BY r."ledgerIndex"`
  const entries = latest.map(({ body, removed }) => ({ resource: JSON.parse(body) as Resource, removed }))
  const subjects = entries.flatMap(({ resource }) => (resource.kind === 'Schema' ? resource.name : []))
  return { entries, versions: await loadVersions(db, subjects, until) }
}
