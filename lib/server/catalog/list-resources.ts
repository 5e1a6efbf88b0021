import { z } from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { countByKind } from '@/lib/model/keys'
import { ownerOf, type Resource } from '@/lib/model/resource'
import { tally } from '@/lib/model/tally'
import { channelsOfEvent, protocolOf } from '@/lib/model/topology'
import { defineUseCase } from '../use-case'
import { kind, pageOf, paging, text } from '../views/inputs'

const FACETS = ['owner', 'domain', 'protocol', 'format'] as const
type Facet = (typeof FACETS)[number]

const row = z.object({
  kind,
  name: z.string(),
  description: z.string().optional(),
  version: z.int().optional(),
  facets: z.record(z.enum(FACETS), z.array(z.string())),
})
type Row = z.infer<typeof row>

function rowOf(catalog: Catalog, resource: Resource): Row {
  const channels =
    resource.kind === 'Event' ? channelsOfEvent(catalog, resource.name) : resource.kind === 'Channel' ? [resource] : []
  const schema =
    resource.kind === 'Event'
      ? catalog.get('Schema', resource.schema)
      : resource.kind === 'Schema'
        ? resource
        : undefined
  const stated = (values: (string | undefined)[]): string[] =>
    [...new Set(values)].filter((value) => value !== undefined)
  return {
    kind: resource.kind,
    name: resource.name,
    description: resource.description?.slice(0, 300),
    version: schema && catalog.versionsOf(schema.name).at(-1)?.version,
    facets: {
      owner: stated([ownerOf(resource)]),
      domain: stated(
        'domain' in resource && resource.domain ? [resource.domain] : channels.map(({ domain }) => domain),
      ),
      protocol: stated(
        resource.kind === 'Broker' ? [resource.protocol] : channels.map((channel) => protocolOf(catalog, channel)),
      ),
      format: stated([schema?.format]),
    },
  }
}

// A snapshot hands out the same list for a kind every time, so it keys its own rows.
const sortedRows = new WeakMap<readonly Resource[], Row[]>()
const byName = new Intl.Collator('en', { numeric: true })

function rowsOf(catalog: Catalog, resources: readonly Resource[]): Row[] {
  const rows =
    sortedRows.get(resources) ??
    resources.map((resource) => rowOf(catalog, resource)).sort((a, b) => byName.compare(a.name, b.name))
  sortedRows.set(resources, rows)
  return rows
}

export const listResources = defineUseCase({
  summary: 'The resources of one kind, by name',
  permission: 'read',
  input: z.strictObject({
    kind,
    q: text.optional().describe('Any part of the name.'),
    owner: text.optional(),
    domain: text.optional(),
    protocol: text.optional(),
    format: text.optional(),
    ...paging,
  }),
  output: z.object({
    total: z.int(),
    matches: z.int(),
    rows: z.array(row),
    facets: z.record(z.enum(FACETS), z.array(z.tuple([z.string(), z.int()]))),
  }),
  run(query, { snapshot: { catalog } }) {
    const rows = rowsOf(catalog, catalog.all(query.kind))
    const needle = query.q?.trim().toLowerCase()
    const fits = ({ facets }: Row, facet: Facet): boolean => !query[facet] || facets[facet].includes(query[facet])
    const matching = rows.filter(
      (found) => (!needle || found.name.toLowerCase().includes(needle)) && FACETS.every((facet) => fits(found, facet)),
    )
    const facets = Object.fromEntries(
      FACETS.map((facet) => [facet, tally(rows.flatMap((found) => found.facets[facet]))]),
    )
    return {
      total: rows.length,
      matches: matching.length,
      rows: pageOf(matching, query),
      facets: facets as Record<Facet, [string, number][]>,
    }
  },
})

export const countResources = defineUseCase({
  summary: 'How many resources of each kind there are',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({ counts: z.record(kind, z.int()) }),
  run: (_, { snapshot }) => ({ counts: countByKind(snapshot.catalog.resources()) }),
})
