import * as z from 'zod'
import { DURATION } from '../duration'
import { isResourceKey, type ResourceKey } from '../keys'
import { LIMITS } from '../limits'
import { xregistryOrigin } from './xregistry-origin'

export const name = z
  .string()
  .min(1, 'A name cannot be empty.')
  .max(LIMITS.nameLength)
  .regex(/^(?!\s)[^\p{Cc}\p{Cs}]*(?<!\s)$/u, 'A name has no control characters, and no space at either end.')
  // Browsers resolve these as path segments, so the resource would have no page.
  .refine((text) => text !== '.' && text !== '..', 'A name cannot be "." or "..".')

export const resourceKey = z
  .string()
  .refine(isResourceKey, 'Write the kind and the name, such as Channel/orders.v1.') as z.ZodType<ResourceKey, string>

export const duration = z.string().regex(DURATION, 'Write a duration such as 500ms, 30s, 2m, 12h, 7d, or forever.')

export const date = z.iso.date('Write a date as YYYY-MM-DD.')

export const count = z.int().positive()

export const link = z.url({ protocol: /^https?$/, error: 'Write an http or https address.' })

/** What every kind of resource has. */
export const commonKeys = {
  name,
  owner: name.optional().describe('The team that approves changes to it.'),
  description: z.string().optional(),
}

/** Kinds that an xRegistry manifest can hold keep what evseal does not model, so that an export loses nothing. */
export const importableKeys = { ...commonKeys, xregistry: xregistryOrigin.optional() }
