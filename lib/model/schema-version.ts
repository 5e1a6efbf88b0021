import { isSame } from './digest'
import type { Schema, SchemaReference } from './kinds/schema'

/** All that a version says. Its references name exact versions, so its meaning never moves. */
export interface SchemaContent extends Pick<Schema, 'format' | 'text' | 'draft' | 'metadata' | 'ruleSet'> {
  references: Required<SchemaReference>[]
}

/** What a schema said at one time. */
export interface SchemaVersion extends SchemaContent {
  version: number
  /** What the registry knows it by, once it is published. */
  id?: number
  guid?: string
  /** In milliseconds since 1970. */
  publishedAt?: number
  /** It was already deleted in the registry that it came from, so it binds no later version. */
  withdrawn?: true
  /** When the next version took its place, as an ISO instant. Absent for the latest, and where it is not known. */
  supersededAt?: string
}

/** Whether a schema still says what a version does, apart from references that follow the latest. */
export function saysTheSame(schema: Schema, version: SchemaVersion): boolean {
  const references = schema.references ?? []
  return (
    schema.text === version.text &&
    schema.format === version.format &&
    schema.draft === version.draft &&
    isSame(schema.metadata, version.metadata) &&
    isSame(schema.ruleSet, version.ruleSet) &&
    references.length === version.references.length &&
    references.every((reference, index) => {
      const pinned = version.references[index]
      return (
        reference.name === pinned?.name &&
        reference.schema === pinned.schema &&
        (reference.version ?? pinned.version) === pinned.version
      )
    })
  )
}

/** A history with those of `more` that come after it. Each supersedes the one before, when it was published or `at`. */
export function extended<Version extends Pick<SchemaVersion, 'version' | 'publishedAt' | 'supersededAt'>>(
  history: readonly Version[],
  more: readonly Version[],
  at?: string,
): Version[] {
  const highest = history.at(-1)?.version ?? 0
  const all = [...history, ...more.filter(({ version }) => version > highest)]
  for (let index = Math.max(history.length, 1); index < all.length; index++) {
    const [earlier, publishedAt] = [all[index - 1], all[index]?.publishedAt]
    const supersededAt = publishedAt === undefined ? at : new Date(publishedAt).toISOString()
    if (earlier && supersededAt && !earlier.supersededAt) all[index - 1] = { ...earlier, supersededAt }
  }
  return all
}
