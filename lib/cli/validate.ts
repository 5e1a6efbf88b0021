import { parseArgs } from 'node:util'
import { Catalog } from '@/lib/model/catalog'
import { type Finding, isBlocking } from '@/lib/model/finding'
import { counted } from '@/lib/model/prose'
import { readFiles } from '@/lib/interchange/read-files'
import { EventChecker, type Verdict } from '@/lib/runtime/event-checker'
import { connect } from './connect'
import { JSON_OPTION, print } from './output'
import { printFindings } from './print-findings'
import { readPaths } from './read-paths'
import { UsageError } from './usage-error'
import { batchesOfLines } from './validate-lines'

const OPTIONS = { ...JSON_OPTION, catalog: { type: 'string', multiple: true }, channel: { type: 'string' } } as const

/** The rest are only counted, so that memory does not grow with the file. */
const FINDINGS_SHOWN = 1000

type Check = (events: string[]) => Verdict[] | Promise<Verdict[]>

function offline(paths: string[], name: string | undefined): Check {
  const { resources, findings } = readFiles(readPaths(paths))
  if (findings.some(isBlocking)) throw new UsageError(printFindings(findings.filter(isBlocking)).trimEnd())
  const catalog = Catalog.empty.apply(resources)
  const channel = catalog.get('Channel', name)
  if (name !== undefined && !channel) throw new UsageError(`There is no Channel named "${name}".`)
  const checker = new EventChecker(catalog)
  return (events) => events.map((event) => checker.check(event, channel))
}

function onServer(channel: string | undefined): Check {
  if (!process.env.EVSEAL_URL)
    throw new UsageError('Set EVSEAL_URL to the server, or name catalog files with --catalog.')
  const api = connect()
  return async (events) => (await api('POST /validations', { events, channel })).results
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [file, another] = positionals
  if (!file || another) throw new UsageError('Give one file of CloudEvents, or - for standard input.')
  const check = values.catalog ? offline(values.catalog, values.channel) : onServer(values.channel)

  const counts = { events: 0, invalid: 0, findings: 0 }
  const findings: Finding[] = []
  let isReadable = true
  for await (const lines of batchesOfLines(file)) {
    const verdicts = await check(lines.map(({ text }) => text))
    counts.events += lines.length
    for (const [index, { problems, unreadable }] of verdicts.entries()) {
      if (problems.length === 0) continue
      counts.invalid++
      counts.findings += problems.length
      isReadable &&= !unreadable
      for (const problem of problems.slice(0, FINDINGS_SHOWN - findings.length))
        findings.push({
          rule: 'event/valid',
          severity: 'error',
          ...problem,
          file,
          line: lines[index]?.number,
          column: 1,
        })
    }
  }
  if (counts.events === 0) throw new UsageError(`${file} holds no event.`)

  print(values.json, { counts, findings }, () => [
    printFindings(
      findings.map((finding) => ({
        ...finding,
        message: [finding.pointer, finding.message].filter(Boolean).join(': '),
      })),
    ),
    counts.findings > findings.length && `${counted(counts.findings - findings.length, 'more finding')} not shown.`,
    `${counted(counts.events, 'event')}, ${counts.invalid === 0 ? 'all valid' : `${counts.invalid} invalid`}.`,
  ])
  return !isReadable ? 2 : counts.invalid > 0 ? 1 : 0
}
