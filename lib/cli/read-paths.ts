import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { hitListPathOf } from '@/lib/interchange/hit-list/hit-list-file'
import { isCatalogInput } from '@/lib/interchange/input-names'
import { pathsReferencedByFragment, referencedPaths } from '@/lib/interchange/read-files'
import type { InputFile } from '@/lib/model/catalog-input'
import { LIMITS } from '@/lib/model/limits'
import { UsageError } from './usage-error'

/** As findings name it: from the working directory, with forward slashes. */
export function displayPath(path: string): string {
  return relative('.', path).split(sep).join('/')
}

function readText(path: string): string {
  if (statSync(path).size <= LIMITS.fileSize) return readFileSync(path, 'utf8')
  // One byte past the limit is all that it takes for the file to be refused by name, with the rest still loading.
  const start = Buffer.alloc(LIMITS.fileSize + 1)
  const descriptor = openSync(path, 'r')
  readSync(descriptor, start)
  closeSync(descriptor)
  return start.toString('latin1').replace(/[^\x20-\x7e]/g, ' ')
}

function* filesIn(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name)
    if (!isCatalogInput(entry.name, entry.isDirectory())) continue
    if (entry.isDirectory()) yield* filesIn(path)
    else if (statSync(path, { throwIfNoEntry: false })?.isFile()) yield path
  }
}

/** Adds the files that catalog files, manifests and AsyncAPI documents name, however far, where `read` can find them. */
export function withNamedFiles(files: InputFile[], read: (paths: string[]) => InputFile[]): InputFile[] {
  const present = new Map(files.map((file) => [file.path, file]))
  const seen = new Set<string>()
  const fetch = (paths: string[]): InputFile[] => {
    const unseen = paths.filter((path) => !seen.has(path) && seen.add(path))
    const missing = unseen.filter((path) => !present.has(path) && isCatalogInput(path.slice(path.lastIndexOf('/') + 1)))
    for (const file of read(missing)) present.set(file.path, file)
    return unseen.flatMap((path) => present.get(path) ?? [])
  }
  // Few files name others, and telling one costs a parse.
  const having = (key: RegExp): InputFile[] => files.filter(({ text }) => key.test(text))
  let fragments = fetch(having(/\basyncapi["']?\s*:/).flatMap(referencedPaths))
  while (fragments.length > 0) fragments = fetch(fragments.flatMap(pathsReferencedByFragment))
  fetch(having(/\b(file|configFile|history)["']?\s*:/).flatMap(referencedPaths))
  fetch(having(/\bmessagegroups["']?\s*:/).map(({ path }) => hitListPathOf(path)))
  return [...present.values()]
}

/** The files at some paths, folders included. With `mayBeGone`, a path that a branch has deleted is no error. */
export function readPaths(paths: string[], { mayBeGone = false } = {}): InputFile[] {
  if (paths.length === 0) throw new UsageError('Give at least one file or folder.')
  try {
    const found = paths.flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false })
      if (!stats && !mayBeGone) throw new UsageError(`${path}: there is no such file or folder.`)
      return !stats ? [] : stats.isDirectory() ? [...filesIn(path)] : [path]
    })
    const files = Array.from(new Set(found.map(displayPath)), (path) => ({ path, text: readText(path) }))
    if (files.length === 0 && !mayBeGone)
      throw new UsageError(`There is no catalog file, manifest or schema in ${paths.join(', ')}.`)
    return withNamedFiles(files, (named) =>
      named
        .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
        .map((path) => ({ path, text: readText(path) })),
    )
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? new UsageError((error as Error).message) : error
  }
}
