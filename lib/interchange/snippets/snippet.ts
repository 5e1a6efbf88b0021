export const LANGUAGES = ['TypeScript', 'Java', 'Python', 'kcat', 'Mosquitto'] as const
export const SIDES = ['consume', 'produce'] as const
export type Side = (typeof SIDES)[number]

export interface Snippet {
  language: (typeof LANGUAGES)[number]
  /** What to install first. */
  needs: string
  code: string
}

/** Text from the catalog, or the name of an environment variable. Credentials are always the latter. */
export type Value = string | number | boolean | { env: string }
export type Settings = [name: string, value: Value][]

/** Joins a program's lines, leaving out those that do not apply. */
export function lines(...parts: (string | string[] | false | undefined)[]): string {
  return parts
    .flat()
    .filter((line) => typeof line === 'string')
    .join('\n')
}

export function indented(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces))
}
