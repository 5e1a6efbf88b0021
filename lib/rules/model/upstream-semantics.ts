import type { ResourceKey } from '@/lib/model/keys'
import { belongsToSource } from '@/lib/sources/membership'
import { defineRule } from '../rule'
import type { ChangeScope } from '../scope/change-scope'

/** The first of a source's schemas whose text a change writes. One statement covers them all. */
export function firstWrittenSchema(scope: ChangeScope): ResourceKey | undefined {
  const written = scope
    .changesTo('Schema')
    .find(({ before, after }) => after && before?.text !== after.text && belongsToSource(scope.after, after))
  return written?.after && `Schema/${written.after.name}`
}

export const upstreamSemantics = defineRule({
  id: 'model/upstream-semantics',
  requires:
    "The model follows upstream's meaning, checked against its documentation and the JSON Structure specifications. It is asked.",
  why: 'A field can have the right name and type, and still mean something else.',
  *ask(scope) {
    const resource = firstWrittenSchema(scope)
    if (resource) yield { resource, statement: "The schemas mean what upstream's documentation says." }
  },
})
