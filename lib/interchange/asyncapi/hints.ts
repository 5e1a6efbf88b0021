// What AsyncAPI has no word for, and an import needs to find its way back to the catalog, stands under one extension.

import * as z from 'zod'
import { PROTOCOLS } from '@/lib/model/broker-terms'
import { name } from '@/lib/model/kinds/common'
import { schema } from '@/lib/model/kinds/schema'

export const HINTS = 'x-evseal'

const writtenSchema = schema.pick({ name: true, format: true, text: true, draft: true, references: true })
export type WrittenSchema = z.infer<typeof writtenSchema>

export const documentHints = z
  .strictObject({
    kind: z.enum(['Service', 'Channel', 'Event', 'Domain']),
    /** The schemas as the catalog has them, since a payload is a translation. */
    schemas: z.array(writtenSchema),
  })
  .partial()

export const serverHints = z
  .strictObject({
    name,
    /** Where the protocol's name does not say so. */
    tls: z.boolean(),
    /** What carries a protocol that evseal knows only by name. */
    protocol: z.enum(PROTOCOLS),
  })
  .partial()

export const channelHints = z
  .strictObject({
    name,
    /** The address, where AsyncAPI has to spell it otherwise. */
    address: z.string(),
    /** The address is that of these messages, and not of the whole channel. */
    isRoute: z.boolean(),
    deadLettersOf: name,
    /** The messages are those of `deadLettersOf`. */
    inherits: z.boolean(),
  })
  .partial()
export type ChannelHints = z.infer<typeof channelHints>

export const operationHints = z.strictObject({ deadLettersOf: name }).partial()

export const messageHints = z
  .strictObject({
    name,
    isEvent: z.boolean(),
    /** What this channel has in place of the event's own. */
    overrides: z.array(z.enum(['schema', 'subject'])),
    schema: name,
    /** Of the payload. While it matches, the payload stands for `schema`. */
    digest: z.string(),
    compatibility: schema.shape.compatibility,
  })
  .partial()
export type MessageHints = z.infer<typeof messageHints>

/** Marks an example that nobody wrote. */
export const GENERATED_EXAMPLE = 'Generated from the schema.'
