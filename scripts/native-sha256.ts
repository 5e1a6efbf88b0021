import { hash } from 'node:crypto'
import type { sha256 as portable } from '@/lib/model/sha256'

/** Ten times as fast as the portable one, which the browser needs. */
export const sha256: typeof portable = (data) => hash('sha256', data)
