import { existsSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { checkOffline } from '@/lib/interchange/check-offline'
import { type CheckReport, REPORT_WRITERS } from './check-reports'
import { lockPathOf } from './lock-path'
import { exitCodeOf, JSON_OPTION } from './output'
import { readPaths } from './read-paths'
import { UsageError } from './usage-error'

const OPTIONS = {
  ...JSON_OPTION,
  base: { type: 'string' },
  against: { type: 'string' },
  output: { type: 'string', default: 'text' },
} as const

export async function run(args: string[]): Promise<number> {
  const { values, positionals: paths } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const write = REPORT_WRITERS.get(values.json ? 'json' : values.output.toLowerCase())
  if (!write) throw new UsageError(`--output takes ${[...REPORT_WRITERS.keys()].join(', ')}, not "${values.output}".`)
  const files = readPaths(paths, { mayBeGone: values.base !== undefined })
  const baseFiles = values.base === undefined ? undefined : (await import('./git')).readBase(paths, values.base).files
  if (files.length + (baseFiles?.length ?? 0) === 0)
    throw new UsageError(`There is no catalog file, manifest or schema in ${paths.join(', ')}.`)

  const report: CheckReport =
    values.against === undefined
      ? checkOffline({ files, baseFiles }, new Date())
      : await (await import('./check-against')).checkAgainst(values.against, { files, baseFiles })
  const locked = files.filter(({ path, text }) => text.includes('messagegroups') && existsSync(lockPathOf(path)))
  if (locked.length > 0 && report.isReadable) {
    const { GeneratedFiles } = await import('./generated-files')
    for (const { path } of locked) report.findings.push(...new GeneratedFiles(path).findings())
  }
  process.stdout.write(write(report))
  const isEmpty = !baseFiles && Object.values(report.counts).every((count) => count === 0)
  return !report.isReadable || isEmpty ? 2 : exitCodeOf(report.findings)
}
