import type { JsonObject } from '@/lib/model/json'
import type { DocumentedField } from '@/lib/model/kinds/hit-list'
import { allOf } from '@/lib/model/prose'
import { discrepanciesOf } from '@/lib/sources/discrepancies'
import { documentedFields } from '@/lib/sources/observation'
import { UpstreamMapping } from '@/lib/sources/upstream-mapping'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

const TYPE_OF_FORMAT = new Map(Object.entries({ 'date-time': 'datetime', date: 'date', uuid: 'uuid' }))

/** `nodes` are the property and all that it leads to. */
function omissions(
  { unit, values, minimum, maximum, format = '', type }: DocumentedField,
  nodes: JsonObject[],
): string[] {
  const lacks = (keyword: string): boolean => !nodes.some((node) => keyword in node)
  const isMeasure = (type === 'number' || type === 'integer') && !values
  const wanted = TYPE_OF_FORMAT.get(format)
  return [
    isMeasure && unit && lacks('unit') && `the unit ${unit}`,
    type && values?.length && lacks('enum') && 'its values',
    isMeasure && minimum !== undefined && lacks('minimum') && `the minimum ${minimum}`,
    isMeasure && maximum !== undefined && lacks('maximum') && `the maximum ${maximum}`,
    wanted && !nodes.some((node) => [node.type].flat().includes(wanted)) && `the type ${wanted}`,
  ].filter((omission) => typeof omission === 'string' && omission !== '') as string[]
}

export const upstreamFacts = defineRule({
  id: 'describe/upstream-facts',
  requires:
    'The units, values, formats and bounds that upstream documents appear in the schema, unless a sample contradicts them.',
  why: 'A number with no unit is read in whichever the consumer assumes.',
  *check(scope) {
    for (const { row, place } of rowsOf(scope).filter((scoped) => scoped.row.keep?.length && scoped.row.documented)) {
      const disputed = new Set([...discrepanciesOf(row), ...(row.discrepancies ?? [])].map(({ field }) => field))
      for (const mapping of UpstreamMapping.ofRow(scope.catalog, row)) {
        for (const [field, documented] of documentedFields(row)) {
          const property = disputed.has(field) ? undefined : mapping.propertyAt(field)
          const nodes = property && mapping.document?.behind(property).map(({ node }) => node)
          const omitted =
            nodes && !nodes.some(({ type }) => type === 'map' || type === 'any') ? omissions(documented, nodes) : []
          if (omitted.length === 0) continue
          const message = `Upstream documents ${allOf(omitted)} for "${field}" of ${row.id}, and ${mapping.schema.name} does not.`
          yield {
            at: place('keep'),
            about: `${row.id} ${field}`,
            field,
            message,
            fix: 'Add it to the schema, or record a discrepancy.',
          }
        }
      }
    }
  },
})
