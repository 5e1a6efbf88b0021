import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { countByKind, keyOf } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { tally } from '@/lib/model/tally'
import { driftFindings } from '../live/live-brokers'
import { defineUseCase } from '../use-case'
import { kind, pageOf, paging, text } from '../views/inputs'
import { type Facet, FACETS, inOrderOfName, type Listing, listingOf } from './listing'
import { STANDINGS } from './summarise-health'
import { summaryOf } from './summary'

export const resourceRow = z.object({
  kind,
  name: z.string(),
  description: z.string().optional(),
  version: z.int().optional(),
  lifecycle: z.string().optional(),
  facets: z.record(z.enum(FACETS), z.array(z.string())),
})

export function rowOf(catalog: Catalog, { resource, facets }: Listing): z.infer<typeof resourceRow> {
  const schema = resource.kind === 'Event' ? resource.schema : resource.kind === 'Schema' && resource.name
  return {
    kind: resource.kind,
    name: resource.name,
    description: summaryOf(resource.description),
    version: schema ? catalog.versionsOf(schema).at(-1)?.version : undefined,
    lifecycle: 'lifecycle' in resource ? resource.lifecycle : undefined,
    facets,
  }
}

type Tallies = Record<Facet, [value: string, count: number][]>

const overviews = new WeakMap<Resource[], { listings: Listing[]; facets: Tallies }>()

function overviewOf(catalog: Catalog, resources: Resource[]): { listings: Listing[]; facets: Tallies } {
  let overview = overviews.get(resources)
  if (!overview) {
    const listings = resources.map((resource) => listingOf(catalog, resource))
    const tallies = FACETS.map((facet) => [facet, tally(listings.flatMap(({ facets }) => facets[facet]))])
    overviews.set(resources, (overview = { listings, facets: Object.fromEntries(tallies) as Tallies }))
  }
  return overview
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
    tag: text.optional().describe('Of any field that it carries.'),
    health: z
      .enum([...STANDINGS, 'clean'])
      .optional()
      .describe('It has a finding of this standing, or none at all.'),
    ...paging,
  }),
  output: z.object({
    total: z.int(),
    matches: z.int(),
    rows: z.array(resourceRow),
    facets: z.record(z.enum(FACETS), z.array(z.tuple([z.string(), z.int()]))),
  }),
  async run(query, { db, engine, searchIndex, snapshot: { catalog } }) {
    const { health } = query
    // The index reads each schema's tags in short slices, where a list would read them all at once.
    await searchIndex.catchUp()
    const standing = health === 'clean' ? undefined : health
    const flagged =
      health && (await engine.run('resourcesWithFindings', { standing, drift: await driftFindings(db, catalog) }))
    const { listings, facets: tallies } = overviewOf(catalog, inOrderOfName(catalog, query.kind))
    const needle = query.q?.trim().toLowerCase()
    const matching = listings.filter(
      ({ resource, facets }) =>
        (!needle || resource.name.toLowerCase().includes(needle)) &&
        FACETS.every((facet) => !query[facet] || facets[facet].includes(query[facet])) &&
        (!flagged || flagged.has(keyOf(resource)) !== (health === 'clean')),
    )
    return {
      total: listings.length,
      matches: matching.length,
      rows: pageOf(matching, query).map((listing) => rowOf(catalog, listing)),
      facets: tallies,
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
