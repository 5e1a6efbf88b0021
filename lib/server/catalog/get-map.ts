import * as z from 'zod'
import { splitKey } from '@/lib/model/keys'
import { resourceKey } from '@/lib/model/kinds/common'
import { drawMap } from '../map/draw-map'
import { FLOW_KINDS, PLACE_KINDS } from '../map/flows'
import { traceChoices, traceOf } from '../map/trace'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { pageOf, paging, text } from '../views/inputs'

const place = z.object({
  id: z.string(),
  kind: z.enum(PLACE_KINDS),
  name: z.string(),
  page: resourceKey.optional().describe('The resource that it is, or for a sink its service.'),
  domain: z.string().optional(),
  note: z.string().optional(),
})
const counts = z.array(z.tuple([z.string(), z.int()]))

export const getMap = defineUseCase({
  summary: "The estate by domain, or a resource's neighbourhood, and the places that a tagged field reaches",
  permission: 'read',
  input: z.strictObject({
    focus: resourceKey.optional().describe('An Event, Schema, Channel, Service or Domain.'),
    open: z.literal('all').optional().describe('Open every domain, where the estate is small enough.'),
    trace: text
      .regex(/^(tag|field):./, 'Write tag:TAG or field:PATH.')
      .optional()
      .describe('In an Event or a Schema that is the focus, or else in every schema.'),
    ...paging,
  }),
  output: z.object({
    nodes: z.array(place.extend({ group: z.string().optional(), isFocus: z.boolean(), isLit: z.boolean() })),
    edges: z.array(
      z.object({
        from: z.string(),
        to: z.string(),
        kind: z.enum(FLOW_KINDS),
        count: z.int(),
        crossesBoundary: z.boolean(),
        isLit: z.boolean(),
      }),
    ),
    leftOut: z.int().describe('Places that do not fit on a readable map.'),
    mayOpenAll: z.boolean(),
    choices: z.object({ tags: counts, fields: counts }).describe('What can be traced, and in how many schemas.'),
    reach: z.object({ total: z.int(), kinds: counts, places: z.array(place.extend({ how: z.string() })) }).optional(),
  }),
  async run({ focus: key, open, trace, ...page }, { searchIndex, snapshot: { catalog } }) {
    await searchIndex.catchUp()
    const focus = key && found(catalog.byKey(key), `${splitKey(key).kind} named "${splitKey(key).name}"`)
    const traced = trace === undefined ? undefined : traceOf(catalog, trace, focus)
    return {
      ...drawMap(catalog, { focus, opensAll: open === 'all', lit: traced?.flows }),
      choices: traceChoices(catalog, focus),
      reach: traced && { total: traced.places.length, kinds: traced.kinds, places: pageOf(traced.places, page) },
    }
  },
})
