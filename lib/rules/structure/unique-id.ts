import type { Schema } from '@/lib/model/kinds/schema'
import { groupBy } from '@/lib/model/list-map'
import { StructureDocument, textIn } from '@/lib/sources/structure-document'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

// Every schema of the catalog is looked at, so each is parsed once for as long as it is published.
const ids = new WeakMap<Schema, string | undefined>()

function idOf(schema: Schema, document?: StructureDocument): string | undefined {
  if (!ids.has(schema)) {
    const top = (document ?? StructureDocument.of(schema))?.top
    ids.set(schema, top && textIn(top, '$id'))
  }
  return ids.get(schema)
}

export const uniqueId = defineRule({
  id: 'structure/unique-id',
  requires: 'No two JSON Structure schemas share an `$id`.',
  why: 'A tool that caches by id validates one event against the other.',
  *check(scope) {
    const checked = structuresOf(scope).map(({ schema, document }) => ({ schema, id: idOf(schema, document) }))
    if (checked.length === 0) return
    const holders = groupBy(scope.catalog.all('Schema'), (schema) => idOf(schema))
    for (const { schema, id } of checked) {
      const other = id === undefined ? undefined : holders.get(id)?.find((holder) => holder !== schema)
      if (other)
        yield {
          at: inSchemaText(schema, '/$id'),
          about: id,
          message: `${schema.name} has the $id of ${other.name}.`,
          fix: 'Give each its own.',
        }
    }
  },
})
