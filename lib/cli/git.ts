import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { isCatalogInput } from '@/lib/interchange/input-names'
import type { InputFile } from '@/lib/model/catalog-input'
import { displayPath, withNamedFiles } from './read-paths'
import { UsageError } from './usage-error'

interface Blob {
  id: string
  path: string
}

/** Whether reading one path, a file or a folder, takes in another. */
function isReadFrom(from: string, path: string): boolean {
  if (from !== '' && !path.startsWith(`${from}/`)) return path === from
  const names = path.slice(from.length).split('/').filter(Boolean)
  return names.every((name, index) => isCatalogInput(name, index < names.length - 1))
}

function nearestFolder(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : nearestFolder(dirname(path))
}

/** The git repository that some paths lie in. */
export class Repository {
  private constructor(private readonly root: string) {}

  static around(path: string): Repository | undefined {
    const folder = nearestFolder(resolve(path))
    const toRoot = new Repository(folder).git(['rev-parse', '--show-cdup'])
    return toRoot && new Repository(resolve(folder, toRoot.toString().trim()))
  }

  /** Where the work tree's branch left a revision, so that what has landed there since is not held against it. */
  forkPoint(revision: string): string {
    const commit = this.line(['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`])
    if (!commit)
      throw new UsageError(`git knows no revision "${revision}". In CI, fetch the base branch, with its history.`)
    return this.line(['merge-base', commit, 'HEAD']) ?? commit
  }

  /** What `readPaths` would have read at a commit. */
  filesAt(commit: string, paths: string[]): InputFile[] {
    const given = paths.map((path) => this.inside(path))
    const found = this.blobsAt(commit, given).filter(({ path }) => given.some((from) => isReadFrom(from, path)))
    return withNamedFiles(this.read(found), (named) => {
      const wanted = named.map((path) => this.inside(path)).filter((path) => !path.startsWith('../'))
      return wanted.length > 0 ? this.read(this.blobsAt(commit, wanted)) : []
    })
  }

  /** Who wrote the commits since `since`. With none, those that the default branch lacks, or else the last. */
  authorEmails(since?: string): string[] {
    const trunks = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']
    const start =
      since ??
      trunks.reduce<string | undefined>((found, trunk) => found ?? this.line(['merge-base', trunk, 'HEAD']), undefined)
    const log = (range: string[]): string | undefined =>
      this.line(['log', '--format=<%ae> <%aE> %(trailers:key=Co-authored-by,valueonly)', ...range, '--'])
    const text = (start && log([`${start}..HEAD`])) || log(['-1', 'HEAD']) || ''
    return [...new Set(Array.from(text.matchAll(/<([^<>\s]+@[^<>\s]+)>/g), ([, email = '']) => email.toLowerCase()))]
  }

  private inside(path: string): string {
    return relative(this.root, resolve(path)).split(sep).join('/')
  }

  private blobsAt(commit: string, paths: string[]): Blob[] {
    const listing = this.git([
      '--literal-pathspecs',
      'ls-tree',
      '-rz',
      commit,
      '--',
      ...paths.map((path) => path || '.'),
    ])
    if (!listing) throw new UsageError('With --base, every path has to lie in one git repository.')
    return Array.from(listing.toString().matchAll(/100\d+ blob (\w+)\t([^\0]*)\0/g), ([, id = '', path = '']) => ({
      id,
      path,
    }))
  }

  /** One process for all the files. Each answer is a line that ends in the size, and then that many bytes. */
  private read(blobs: Blob[]): InputFile[] {
    const output = this.git(['cat-file', '--batch', '--buffer'], blobs.map(({ id }) => `${id}\n`).join(''))
    let position = 0
    return blobs.map(({ path }) => {
      const start = (output?.indexOf('\n', position) ?? 0) + 1
      const size = / blob (\d+)\n$/.exec(output?.toString('utf8', position, start) ?? '')?.[1]
      if (!output || size === undefined) throw new UsageError(`git cannot read ${path} at the base revision.`)
      position = start + Number(size) + 1
      return { path: displayPath(join(this.root, path)), text: output.toString('utf8', start, position - 1) }
    })
  }

  private line(args: string[]): string | undefined {
    return this.git(args)?.toString().trim() || undefined
  }

  private git(args: string[], input?: string): Buffer | undefined {
    const { status, stdout } = spawnSync('git', args, { cwd: this.root, input, maxBuffer: Infinity })
    return status === 0 ? stdout : undefined
  }
}

/** The files as they were where the branch left `revision`, and that commit. */
export function readBase(paths: string[], revision: string): { commit: string; files: InputFile[] } {
  const repository = Repository.around(paths[0] ?? '.')
  if (!repository) throw new UsageError(`--base needs git, and ${paths[0]} is not in a git repository.`)
  const commit = repository.forkPoint(revision)
  return { commit, files: repository.filesAt(commit, paths) }
}
