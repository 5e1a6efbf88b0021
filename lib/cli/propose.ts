import { parseArgs } from 'node:util'
import { connect } from './connect'
import { readBase, Repository } from './git'
import { exitCodeOf, JSON_OPTION, print, printChecklist } from './output'
import { printFindings } from './print-findings'
import { readPaths } from './read-paths'
import { UsageError } from './usage-error'

const text = { type: 'string' } as const
const OPTIONS = {
  ...JSON_OPTION,
  title: text,
  description: text,
  branch: text,
  repository: text,
  link: text,
  base: text,
  remove: { ...text, multiple: true },
} as const

export async function run(args: string[]): Promise<number> {
  const { values, positionals: paths } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const { json, base: revision, title, ...details } = values
  if (!title?.trim()) throw new UsageError('Say what the change is, with --title.')
  const files = paths.length === 0 && details.remove ? [] : readPaths(paths, { mayBeGone: revision !== undefined })
  const base = revision === undefined ? undefined : readBase(paths, revision)

  const api = connect()
  // A person's token speaks for its holder. A pipeline's speaks for whoever wrote the commits.
  const countsCommits =
    details.branch !== undefined || base !== undefined || (await api('GET /me', {})).kind === 'service'
  const authorEmails = countsCommits ? Repository.around(paths[0] ?? '.')?.authorEmails(base?.commit) : undefined
  const result = await api('POST /proposals/files', {
    ...details,
    title: title.slice(0, 200),
    files,
    baseFiles: base?.files,
    authorEmails,
  })

  const { id, url, findings } = result
  const requirements = id === null || json ? [] : (await api('GET /proposals/:id', { id })).requirements
  print(json, result, () => [
    printFindings(findings),
    id === null ? 'The catalog already says all of this, so there is nothing to propose.' : `Proposal ${id}: ${url}`,
    printChecklist(requirements),
  ])
  return exitCodeOf(findings)
}
