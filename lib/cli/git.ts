import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { isCatalogInput } from '@/lib/interchange/input-names'
import type { InputFile } from '@/lib/model/catalog-input'
import { displayPath, withNamedFiles } from './read-paths'
import { UsageError } from './usage-error'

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
    const listing = this.git([
      '--literal-pathspecs',
      'ls-tree',
      '-r',
      '-z',
      '--name-only',
      commit,
      '--',
      ...given.map((path) => path || '.'),
    ])
    if (!listing) throw new UsageError('With --base, every path has to lie in one git repository.')
    const isRead = (path: string, from: string): boolean =>
      path === from ||
      ((from === '' || path.startsWith(`${from}/`)) &&
        path
          .slice(from.length)
          .split('/')
          .filter(Boolean)
          .every((name, index, all) => isCatalogInput(name, index < all.length - 1)))
    const found = listing
      .toString()
      .split('\0')
      .filter((path) => path && given.some((from) => isRead(path, from)))
    return withNamedFiles(this.read(commit, found), (named) =>
      this.read(
        commit,
        named.map((path) => this.inside(path)),
      ),
    )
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

  /** One process for all the files. Each answer is a line that ends in the size, and then that many bytes. */
  private read(commit: string, paths: string[]): InputFile[] {
    const wanted = paths.filter((path) => !path.startsWith('../') && !basename(path).includes('\n'))
    if (wanted.length === 0) return []
    const output =
      this.git(['cat-file', '--batch'], wanted.map((path) => `${commit}:${path}\n`).join('')) ?? Buffer.alloc(0)
    let position = 0
    return wanted.flatMap((path) => {
      const start = output.indexOf('\n', position) + 1
      const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', position, start)) ?? []
      position = size === undefined ? start : start + Number(size) + 1
      return type === 'blob'
        ? { path: displayPath(join(this.root, path)), text: output.toString('utf8', start, position - 1) }
        : []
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
