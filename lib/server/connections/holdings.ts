import { createHash } from 'node:crypto'
import type { Mirror, Place } from '@/lib/interchange/registry/mirror'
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

const prints = new WeakMap<SchemaContent, string>()

export function printOf(content: SchemaContent): string {
  const { format, text, references, metadata, ruleSet } = content
  let print = prints.get(content)
  if (!print) {
    print = createHash('sha256')
      .update(canonicalJson([format, references, metadata, ruleSet]))
      .update(text)
      .digest('base64url')
    prints.set(content, print)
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

export function withMatch(holdings: Holding[], { version, id }: Place, content: SchemaContent): Holding[] {
  const known = holdings.find((held) => held.version === version && held.id === id)
  const matched = { ...known, version, id, prints: [...new Set([...(known?.prints ?? []), printOf(content)])] }
  return [...holdings.filter((held) => held.version !== version), matched].sort((a, b) => a.version - b.version)
}

/** Keeps what a push or a trial has learnt, so that a schema's page need not wait for the next comparison. */
export async function noteHoldings(db: Queries, connectionName: string, { places }: Mirror): Promise<void> {
  for (const [content, place] of places) {
    const key = { connectionName, subject: place.name }
    const where = { connectionName_subject: key }
    const holdings = withMatch(holdingsIn(await db.heldSubject.findUnique({ where })), place, content)
    const data = { versions: JSON.stringify(holdings), changedAt: new Date() }
    await db.heldSubject.upsert({ where, create: { ...key, ...data }, update: data })
  }
}
