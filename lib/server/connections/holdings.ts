import { createHash } from 'node:crypto'
import type { Mirror, Place } from '@/lib/interchange/registry/mirror'
import type { Arrival } from '@/lib/interchange/registry/translate'
import type { Catalog } from '@/lib/model/catalog'
import { canonicalJson } from '@/lib/model/digest'
import type { SchemaContent, SchemaVersion } from '@/lib/model/schema-version'
import type { Queries } from '../database/database'

/** A live version in another registry. */
export interface Holding extends Place {
  /** Of its text as that registry shows it, and of each of evseal's texts that the registry has matched to it. */
  prints: string[]
  /** It had no receipt when it was last compared, and people have been told. */
  isStray?: boolean
}

const knownPrints = new WeakMap<SchemaContent, string>()

export function printOf(content: SchemaContent): string {
  const { format, text, references, metadata, ruleSet } = content
  let print = knownPrints.get(content)
  if (!print) {
    print = createHash('sha256')
      .update(canonicalJson([format, references, metadata, ruleSet]))
      .update(text)
      .digest('base64url')
    knownPrints.set(content, print)
  }
  return print
}

export function holdingsIn(row: { versions: string } | null | undefined): Holding[] {
  return row ? (JSON.parse(row.versions) as Holding[]) : []
}

/** The published version that says the same. Each of those has a receipt. */
export function publishedAs(catalog: Catalog, name: string, holding: Holding): SchemaVersion | undefined {
  return catalog.historyOf(name).findLast((version) => holding.prints.includes(printOf(version)))
}

export function withMatch(holdings: Holding[], { version, id }: Place, ...contents: SchemaContent[]): Holding[] {
  const known = holdings.find((held) => held.version === version && held.id === id)
  const matched = { ...known, version, id, prints: [...new Set([...(known?.prints ?? []), ...contents.map(printOf)])] }
  return [...holdings.filter((held) => held.version !== version), matched].sort((a, b) => a.version - b.version)
}

/** Leaves out the versions that are known to be the catalog's own, which that registry has numbered in its own way. */
export async function withoutOwn(
  db: Queries,
  connectionName: string,
  catalog: Catalog,
  arrivals: Arrival[],
): Promise<Arrival[]> {
  const rows = await db.heldSubject.findMany({ where: { connectionName } })
  const bySubject = new Map(rows.map((row) => [row.subject, row]))
  return arrivals.map((arrival) => {
    const own = holdingsIn(bySubject.get(arrival.name)).filter((holding) => publishedAs(catalog, arrival.name, holding))
    const versions = arrival.versions.filter(
      (held) => !own.some(({ id, prints }) => id === held.id && prints.includes(printOf(held))),
    )
    return { ...arrival, versions }
  })
}

/** Keeps what a push or a trial has learnt, so that a schema's page need not wait for the next comparison. */
export async function noteHoldings(db: Queries, connectionName: string, { places }: Mirror): Promise<void> {
  for (const [content, place] of places) {
    const key = { connectionName, subject: place.name }
    const where = { connectionName_subject: key }
    const holdings = withMatch(holdingsIn(await db.heldSubject.findUnique({ where })), place, content, place.shown)
    const data = { versions: JSON.stringify(holdings), changedAt: new Date() }
    await db.heldSubject.upsert({ where, create: { ...key, ...data }, update: data })
  }
}
