import type { Keyword } from './format'

/** `section` completes the specification's address. */
export type KeywordRow = [name: string, section: string, summary: string]

export function keywordsAt(position: Keyword['position'], specification: string, rows: KeywordRow[]): Keyword[] {
  return rows.map(([name, section, summary]) => ({ name, position, summary, url: specification + section }))
}
