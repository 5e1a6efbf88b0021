import * as z from 'zod'
import { channelContractOf } from '@/lib/interchange/channel-contract'
import type { ChannelContract } from '@/lib/interchange/contract-terms'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import { FAILURE_CLASSES } from '@/lib/model/failure-classes'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { source } from '../views/engine'
import { text } from '../views/inputs'
import { withFormerTags } from './former-tags'

const words = z.string().optional()
const names = z.array(z.string()).optional()
const flag = z.boolean().optional()

const version = z.object({
  version: z.number(),
  id: z.number().optional(),
  guid: words,
  deleted: flag,
  source,
})

const event = z.object({
  name: z.string(),
  type: z.string(),
  source: words,
  subject: words,
  topic: words,
  key: words,
  qos: z.number().optional(),
  retain: flag,
  schema: words,
  alternateSchemas: names,
  contentType: words,
  usesRegistry: flag,
  retired: flag,
})

const consumer = z.object({
  service: z.string(),
  group: words,
  events: names,
  version: z.number().optional(),
  deadLetter: z.object({ topic: words, sink: words, classes: z.array(z.enum(FAILURE_CLASSES)).optional() }).optional(),
})

const contract = z.object({
  channel: words,
  protocol: words,
  compacted: flag,
  encryptedFields: names,
  events: z.array(event),
  schemas: z.array(
    z.object({
      name: z.string(),
      tags: z.record(z.string(), z.array(z.string())).optional(),
      versions: z.array(version),
    }),
  ),
  consumers: z.array(consumer).optional(),
}) satisfies z.ZodType<ChannelContract>

/** Every running producer and consumer asks again and again, and is mostly told that nothing has changed. */
const digests = new WeakMap<Catalog, Map<string, string>>()

export const getContract = defineUseCase({
  summary: "What a channel's producers and consumers work by: its events, their schemas' versions, and dead letters",
  permission: 'read',
  input: z.strictObject({
    name: text,
    known: text
      .optional()
      .describe('The digest of a contract that you hold. If it is current, the answer has no contract.'),
  }),
  output: z.object({ digest: z.string(), contract: contract.optional() }),
  async run({ name, known }, { db, snapshot: { catalog } }) {
    const channel = found(catalog.get('Channel', name), `Channel named "${name}"`)
    const ofCatalog = digests.get(catalog) ?? new Map<string, string>()
    if (known !== undefined && ofCatalog.get(name) === known) return { digest: known }
    const stated = channelContractOf(catalog, channel)
    const current = {
      ...stated,
      schemas: await Promise.all(stated.schemas.map((schema) => withFormerTags(db, catalog, schema))),
    }
    const digest = ofCatalog.get(name) ?? digestOf(current)
    digests.set(catalog, ofCatalog.set(name, digest))
    return digest === known ? { digest } : { digest, contract: current }
  },
})
