// Where `evseal diff` looks for a schema that is known by a name or an `$id`, and not by a path.
import { readdirSync, type Dirent } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'

const LEVELS_UP = 3
/** Entries of folders other than the schema's own, which might be a home folder. */
const ENTRIES = 20_000

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

/**
 * The schema files around `own`, in rings from near to far: its folder, the folders inside that, and then all that each
 * folder above adds. The tree of the `other` version is never entered, since its files would hide a change.
 */
export function* ringsAround(own: string, other: string): Generator<string[]> {
  let left = ENTRIES
  const isEntered = (path: string): boolean => !holds(path, other) && !holds(path, own)
  const filesIn = (top: string, isDeep: boolean): string[] => {
    const [folders, files] = [[top], [] as string[]]
    for (const folder of folders) {
      for (const entry of entriesOf(folder)) {
        if (isDeep && left-- <= 0) return files
        const path = join(folder, entry.name)
        if (!entry.isDirectory()) {
          if (/\.(avsc|json)$/i.test(entry.name)) files.push(path)
        } else if (isDeep && !/^(\.|node_modules$)/.test(entry.name) && isEntered(path)) folders.push(path)
      }
    }
    return files
  }

  let folder = dirname(own)
  yield filesIn(folder, false)
  yield filesIn(folder, true)
  for (let level = 0; level < LEVELS_UP && dirname(folder) !== folder; level++) {
    folder = dirname(folder)
    // A folder that holds both versions is a project's only if the command was run in it or above it.
    if (holds(folder, other) && !holds(process.cwd(), folder)) return
    yield filesIn(folder, true)
  }
}
