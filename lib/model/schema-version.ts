import type { Schema, SchemaReference } from './kinds/schema'

/** What a schema said at one time. Its references name exact versions, so its meaning never moves. */
export interface SchemaVersion extends Pick<Schema, 'format' | 'text' | 'draft'> {
  version: number
  references: Required<SchemaReference>[]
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
