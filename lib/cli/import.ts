import { parseArgs } from 'node:util'
import { describeManifests } from '@/lib/interchange/describe-manifests'
import { isBlocking } from '@/lib/model/finding'
import { counted } from '@/lib/model/prose'
import { tally } from '@/lib/model/tally'
import { connect } from './connect'
import { describeCounts, exitCodeOf, JSON_OPTION, print, showingSteps } from './output'
import { printFindings } from './print-findings'
import { readPaths } from './read-paths'
import { UsageError } from './usage-error'

const OPTIONS = {
  ...JSON_OPTION,
  owner: { type: 'string' },
  broker: { type: 'string', multiple: true },
  context: { type: 'string' },
  follow: { type: 'boolean' },
} as const

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const url = positionals.find((given) => /^https?:\/\//i.test(given))
  if (url) {
    if (positionals.length > 1) throw new UsageError('Import one registry at a time, and files apart from it.')
    return (await import('./import-registry')).importRegistry(url, values)
  }
  if (values.context || values.follow) throw new UsageError("--context and --follow go with a registry's URL.")
  const files = readPaths(positionals)
  const report = await connect()(
    'POST /imports',
    { files, owner: values.owner, brokers: values.broker },
    showingSteps(),
  )

  const { counts, manifests, findings, added, proposal } = report
  const ofFiles = findings.filter((finding) => isBlocking(finding) || finding.rule.startsWith('file/'))
  const ofRules = tally(findings.filter((finding) => !ofFiles.includes(finding)).map(({ rule }) => rule))
  print(values.json, report, () => [
    printFindings(ofFiles),
    `Read ${describeCounts(counts)} from ${counted(files.length, 'file')}.`,
    manifests.manifests > 0 && describeManifests(manifests),
    added > 0 ? `Added ${counted(added, 'resource')}, marked as imported.` : 'Added nothing new.',
    proposal && `${counted(proposal.changes, 'change')} to review: proposal ${proposal.id}.`,
    ofRules.length > 0 &&
      `These were already so, and block nothing. --json gives each with its place.\n${ofRules.map(([rule, count]) => `${String(count).padStart(6)}  ${rule}`).join('\n')}`,
  ])
  return Object.values(counts).every((count) => count === 0) ? 2 : exitCodeOf(findings)
}
