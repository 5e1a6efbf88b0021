import { allOf } from '@/lib/model/prose'
import { at, defineRule } from '../rule'
import { ofSources } from '../scope/source-scope'

const MOST_NAMED = 3

function few(names: string[]): string {
  return allOf(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), 'others'] : names)
}

export const catchAll = defineRule({
  id: 'model/catch-all',
  requires: 'Upstream shapes share a schema, and rows share an event, only with a stated justification.',
  why: 'In a schema for everything, every field is optional and none means one thing.',
  *check(scope) {
    const { catalog } = scope
    for (const event of ofSources(scope, 'Event').filter(({ justification }) => !justification?.trim())) {
      const { name, schema } = event
      const fix = "Give each its own, or say why not in the event's justification."
      const sharers = catalog
        .dependentsOf(`Schema/${schema}`, 'Event')
        .filter((other) => other !== event && other.schema === schema)
      if (sharers.length > 0) {
        const message = `${name} shares the schema ${schema} with ${few(sharers.map((other) => other.name))}.`
        yield { at: at(event, 'schema'), about: 'schema', message, fix }
      }
      const rows = catalog
        .dependentsOf(`Event/${name}`, 'Source')
        .flatMap(({ hitList }) => hitList?.rows.filter(({ keep }) => keep?.includes(name)) ?? [])
      if (rows.length > 1)
        yield { at: at(event), about: 'rows', message: `${name} stands for ${few(rows.map(({ id }) => id))}.`, fix }
    }
  },
})
