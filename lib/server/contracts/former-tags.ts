import type { ContractSchema } from '@/lib/interchange/contract-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Queries } from '../database/database'
import { payloadOf } from '../search/listing'

/** Any tag has a field encrypted. Its own could also ask for it to be present, which the latest version cannot meet. */
const FORMERLY_TAGGED = ['formerly-tagged']

/** A field's tag goes when the field does, but a producer that stays on an earlier version still sends that field. */
export async function withFormerTags(db: Queries, catalog: Catalog, schema: ContractSchema): Promise<ContractSchema> {
  if (schema.versions.length < 2) return schema
  const rows = await db.$queryRaw<{ body: string }[]>`
    SELECT body FROM (
      SELECT (SELECT body FROM "Content" c WHERE c.digest = r.digest) AS body FROM "Revision" r WHERE key = ${`Schema/${schema.name}`} ORDER BY r."ledgerIndex"
    ) revisions WHERE strpos(body, '"tags":{') > 0`
  const current = new Set(payloadOf(catalog, schema.name).fields.map(({ path }) => path))
  const removed = rows
    .flatMap(({ body }) => Object.keys((JSON.parse(body) as Schema).tags ?? {}))
    .filter((path) => !current.has(path))
  if (removed.length === 0) return schema
  return { ...schema, tags: { ...Object.fromEntries(removed.map((path) => [path, FORMERLY_TAGGED])), ...schema.tags } }
}
