import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

const CORPORA = resolve(import.meta.dirname, '../../../shared/corpora')

/** The public test data lies beside the project. Suites that read it are skipped without it. */
export const hasCorpora = existsSync(CORPORA)

export const corpusPath = (...segments: string[]) => join(CORPORA, ...segments)

export const readCorpus = (...segments: string[]) => readFileSync(corpusPath(...segments), 'utf8')

export function corpusFiles(folder: string, suffix: string) {
  if (!hasCorpora) return []
  return readdirSync(corpusPath(folder))
    .filter((name) => name.endsWith(suffix))
    .map((name) => ({ path: name, text: readCorpus(folder, name) }))
}

export function compatibilityCases(format: string) {
  if (!hasCorpora) return []
  return readCorpus('compat', `${format}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}
