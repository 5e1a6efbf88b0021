import type { Entry } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import { appendTo } from '@/lib/model/list-map'
import type { Resource } from '@/lib/model/resource'
import { extended } from '@/lib/model/schema-version'
import type { Queries } from '../database/database'
import { pacer } from '../pace'
import { type PackedContents, type PackedVersion, TextPacker } from './packed-contents'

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
const REVISIONS_A_QUERY = 500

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

function versionOf({ at, made }: RevisionRow, schema: Schema): PackedVersion {
  const [version, id, references, supersededAt, withdrawn, guid] = JSON.parse(made ?? '') as Made
  const { format, text, draft, metadata, ruleSet } = schema
  return {
    version,
    format,
    text,
    draft,
    references: JSON.parse(references) as PackedVersion['references'],
    id,
    guid,
    publishedAt: at.getTime(),
    ...(metadata && { metadata }),
    ...(ruleSet && { ruleSet }),
    ...(supersededAt && { supersededAt }),
    ...(withdrawn && { withdrawn }),
  }
}

/** The database works on each page while the one before is being read. */
async function* pagesAfter(db: Queries, since: number, until: number): AsyncGenerator<RevisionRow[]> {
  for (let next: Promise<RevisionRow[]> | undefined = revisionsAfter(db, since, until, 0); next;) {
    const rows: RevisionRow[] = await next
    const last = rows[REVISIONS_A_QUERY - 1]
    next = last && revisionsAfter(db, since, until, last.ledgerIndex + 1)
    // Its failure is thrown when it is awaited.
    next?.catch(() => undefined)
    yield rows
  }
}

/** What the publications after `since`, up to and including `until`, left behind. */
export async function loadContents(db: Queries, since: number, until: number): Promise<PackedContents> {
  const entries: Entry[] = []
  const versions = new Map<string, PackedVersion[]>()
  const packer = new TextPacker()
  const pace = pacer()
  for await (const rows of pagesAfter(db, since, until)) {
    for (const row of rows.filter(({ body }) => body)) {
      const resource = JSON.parse(row.body) as Resource
      if (row.isLatest) entries.push({ resource, removed: row.removed })
      if (row.made && resource.kind === 'Schema') {
        const version = versionOf(row, resource)
        if (!row.isLatest) version.text = packer.pack(resource.text)
        appendTo(versions, resource.name, version)
      }
      await pace()
    }
  }
  packer.flush()
  const histories: PackedContents['histories'] = []
  for (const [name, all] of versions) {
    // Dating a version copies it, which later would unpack its text for good.
    histories.push([name, extended([], all)])
    await pace()
  }
  return { entries, histories }
}
