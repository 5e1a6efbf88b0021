import * as z from 'zod'
import { ownerOf } from '@/lib/model/resource'
import { summaryOf } from '../catalog/summary'
import { defineUseCase } from '../use-case'
import { field } from '../views/engine'
import { kind, pageOf, paging, rowNumber } from '../views/inputs'
import { fieldsOfHit, respelled } from './explain-hits'
import { searchCatalog } from './search-catalog'
import { parseQuery } from './search-query'

const MOST_FIELDS = 8

const foundField = field.pick({ path: true, type: true, tags: true, description: true }).extend({ schema: z.string() })

export const search = defineUseCase({
  summary: 'Search names, descriptions and fields',
  permission: 'read',
  input: z.strictObject({
    q: z.string().max(200).describe('Words, and the filters kind:, field:, tag:, owner:, domain:, format:, protocol:.'),
    kind: kind.optional().describe('Only these hits. `kinds` still counts them all.'),
    page: paging.page,
    limit: rowNumber.min(1).max(100).default(20),
  }),
  output: z.object({
    total: z.int(),
    kinds: z.array(z.tuple([z.string(), z.int()])),
    hits: z.array(
      z.object({
        kind,
        name: z.string(),
        description: z.string().optional(),
        owner: z.string().optional(),
        fields: z.array(foundField).describe('The first few of the fields that the query means.'),
        fieldCount: z.int(),
      }),
    ),
    suggestion: z.string().optional().describe('Where a field: finds nothing, the query with a near name.'),
  }),
  async run({ q, kind: only, ...page }, { searchIndex, snapshot: { catalog } }) {
    await searchIndex.catchUp()
    const query = parseQuery(q)
    const { counts, best } = searchCatalog(searchIndex, query, page.page * page.limit, only)
    const kinds = [...counts].sort(([first, more], [second, fewer]) => fewer - more || first.localeCompare(second))
    return {
      total: kinds.reduce((sum, [found, count]) => (found === (only ?? found) ? sum + count : sum), 0),
      kinds,
      hits: pageOf(best, page).map((hit) => {
        const { resource } = hit
        const fields = fieldsOfHit(catalog, hit, query)
        return {
          kind: resource.kind,
          name: resource.name,
          description: summaryOf(resource.description),
          owner: ownerOf(resource),
          fields: fields.slice(0, MOST_FIELDS).map(({ name, ...shown }) => shown),
          fieldCount: fields.length,
        }
      }),
      suggestion: counts.size === 0 && query.filters.has('field') ? respelled(searchIndex, q) : undefined,
    }
  },
})
