import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type Kind, KINDS } from '@/lib/model/keys'
import { driftFindings } from '../live/live-brokers'
import { exactLabel } from '../search/labels'
import { FACETS, type Listing } from '../search/listing'
import { defineUseCase } from '../use-case'
import { kind, pageOf, paging, text } from '../views/inputs'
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
    const standing = health === 'clean' ? undefined : health
    const flagged =
      health && (await engine.run('resourcesWithFindings', { standing, drift: await driftFindings(db, catalog) }))
    await searchIndex.catchUp()
    const listings = searchIndex.inOrderOfName(query.kind)
    const needle = query.q?.trim().toLowerCase()
    const wanted = FACETS.flatMap((facet) => (query[facet] ? [[exactLabel(facet, query[facet])]] : []))
    const passing = wanted.length > 0 && searchIndex.matching(wanted)
    let matching = passing ? listings.filter(({ slot }) => passing[slot]) : listings
    if (needle) matching = matching.filter(({ resource }) => resource.name.toLowerCase().includes(needle))
    if (flagged) matching = matching.filter(({ resource }) => flagged.has(keyOf(resource)) !== (health === 'clean'))
    return {
      total: listings.length,
      matches: matching.length,
      rows: pageOf(matching, query).map((listing) => rowOf(catalog, listing)),
      facets: searchIndex.talliesOf(query.kind),
    }
  },
})

export const countResources = defineUseCase({
  summary: 'How many resources of each kind there are',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({ counts: z.record(kind, z.int()) }),
  run: (_, { snapshot }) => ({
    counts: Object.fromEntries(KINDS.map((ofKind) => [ofKind, snapshot.catalog.all(ofKind).length])) as Record<
      Kind,
      number
    >,
  }),
})
