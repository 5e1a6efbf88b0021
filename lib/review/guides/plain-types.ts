/** What the guide to a new event lets a field be. The editor has the rest of each format. */
export const PLAIN_TYPES = ['text', 'integer', 'number', 'boolean', 'timestamp'] as const
export type PlainType = (typeof PLAIN_TYPES)[number]
