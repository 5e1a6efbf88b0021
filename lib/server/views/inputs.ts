import * as z from 'zod'
import { KINDS } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'

const LARGEST_INTEGER_COLUMN = 2 ** 31 - 1

/** PostgreSQL stores no NUL. */
const storable = z.string().regex(/^[^\0]*$/, 'Text cannot hold a NUL character.')

export const text = storable.max(2000)

export const line = z
  .string()
  .trim()
  .min(1, 'This cannot be empty.')
  .max(200)
  .regex(/^\P{Cc}*$/u, 'Write this on one line.')

export const prose = storable.trim().max(LIMITS.commentLength)

/** Paths and queries carry numbers as text. */
export const rowNumber = z.coerce.number<number | string>('Write a number.').int().min(0).max(LARGEST_INTEGER_COLUMN)

export const kind = z.enum(KINDS)

export const inputFile = z.object({ path: text, text: z.string() })

export const paging = {
  page: rowNumber.min(1).default(1),
  limit: rowNumber.min(1).max(1000).default(50),
}

export function pageOf<Item>(items: readonly Item[], { page, limit }: { page: number; limit: number }): Item[] {
  return items.slice((page - 1) * limit, page * limit)
}

export const done = z.object({})
