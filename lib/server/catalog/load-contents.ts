import type { CatalogContents } from '@/lib/model/catalog'
import type { Resource } from '@/lib/model/resource'
import type { SchemaVersion } from '@/lib/model/schema-version'
import type { Queries } from '../database/database'

interface RevisionRow {
  ledgerIndex: number
  removed: boolean
  isLatest: boolean
  body: string
  at: Date
  /** As JSON, for a revision that made a schema version. */
  made: string | null
}

type Made = [
  version: number,
  id: number,
  references: string,
  supersededAt: string | null,
  withdrawn: boolean,
  guid: string,
]

/** The embedded database holds a whole answer in memory several times over, and never gives that memory back. */
const REVISIONS_A_QUERY = 1000

/** Subqueries go by primary key, where joins would be planned on statistics that a fresh import has not yet got. */
function revisionsAfter(db: Queries, since: number, until: number, cursor: number): Promise<RevisionRow[]> {
  return db.$queryRaw<RevisionRow[]>`
    SELECT "ledgerIndex", removed, "isLatest", made,
      CASE WHEN "isLatest" OR made IS NOT NULL THEN (SELECT body FROM "Content" c WHERE c.digest = r.digest) END AS body,
      (SELECT at FROM "Publication" p WHERE p.number = r."publicationNumber") AS at
    FROM (
      SELECT r.*,
        (
          SELECT later."publicationNumber" FROM "Revision" later
          WHERE later.key = r.key AND later."ledgerIndex" > r."ledgerIndex" ORDER BY later."ledgerIndex" LIMIT 1
        ) <= ${until} IS NOT TRUE AS "isLatest",
        (
          SELECT json_build_array(v.version, v."schemaId", v."references", v."supersededAt", v.withdrawn,
            (SELECT i.guid FROM "SchemaId" i WHERE i.context = v.context AND i.id = v."schemaId"))::text
          FROM "SchemaVersion" v WHERE v."ledgerIndex" = r."ledgerIndex"
        ) AS made
      FROM "Revision" r
      WHERE r."publicationNumber" + 0 <= ${until} AND r."ledgerIndex" >= GREATEST(${cursor},
        (SELECT min("ledgerIndex" + 0) FROM "Revision" WHERE "publicationNumber" = ${since + 1}))
      ORDER BY r."ledgerIndex" LIMIT ${REVISIONS_A_QUERY}
    ) r
    ORDER BY "ledgerIndex"`
}

/** What the publications after `since`, up to and including `until`, left behind. */
export async function loadContents(db: Queries, since: number, until: number): Promise<CatalogContents> {
  const entries: CatalogContents['entries'] = []
  const versions = new Map<string, SchemaVersion[]>()
  for (let cursor: number | undefined = 0; cursor !== undefined;) {
    const rows = await revisionsAfter(db, since, until, cursor)
    for (const { removed, isLatest, body, at, made } of rows.filter((row) => row.body)) {
      const resource = JSON.parse(body) as Resource
      if (isLatest) entries.push({ resource, removed })
      if (!made || resource.kind !== 'Schema') continue
      const [version, id, references, supersededAt, withdrawn, guid] = JSON.parse(made) as Made
      const { name, format, text, draft, metadata, ruleSet } = resource
      const held: SchemaVersion = {
        version,
        format,
        text,
        draft,
        references: JSON.parse(references) as SchemaVersion['references'],
        id,
        guid,
        publishedAt: at.getTime(),
        ...(metadata && { metadata }),
        ...(ruleSet && { ruleSet }),
        ...(supersededAt && { supersededAt }),
        ...(withdrawn && { withdrawn }),
      }
      if (!versions.get(name)?.push(held)) versions.set(name, [held])
    }
    const last = rows[REVISIONS_A_QUERY - 1]
    cursor = last && last.ledgerIndex + 1
  }
  return { entries, versions }
}
