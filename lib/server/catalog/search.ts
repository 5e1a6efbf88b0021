import { z } from 'zod'
import { defineUseCase } from '../use-case'
import { field } from '../views/engine'
import { kind, rowNumber } from '../views/inputs'

export const search = defineUseCase({
  summary: 'Search names, descriptions and fields',
  permission: 'read',
  input: z.strictObject({ q: z.string().max(200), limit: rowNumber.min(1).max(100).default(20) }),
  output: z.object({
    hits: z.array(z.object({ kind, name: z.string(), description: z.string().optional(), field: field.optional() })),
  }),
  async run({ q, limit }, { searchIndex }) {
    const hits = await searchIndex.search(q, limit)
    return {
      hits: hits.map(({ resource, field: named }) => ({
        kind: resource.kind,
        name: resource.name,
        description: resource.description?.slice(0, 200),
        field: named,
      })),
    }
  },
})
