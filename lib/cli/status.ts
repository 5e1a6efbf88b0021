import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { DURATION, toMilliseconds } from '@/lib/model/duration'
import { connect, proposalId } from './connect'
import { JSON_OPTION, print, printChecklist } from './output'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

const LONGEST_PAUSE = 10_000
/** Nothing that a reviewer does can move a proposal on from these. */
const SETTLED = ['ready', 'published', 'withdrawn', 'blocked']

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...JSON_OPTION, wait: { type: 'string', default: '0s' } },
    allowPositionals: true,
  })
  const id = proposalId(positionals)
  if (!DURATION.test(values.wait)) throw new UsageError(`--wait takes a duration such as 30m, not "${values.wait}".`)
  const deadline = Date.now() + toMilliseconds(values.wait)
  const api = connect()

  let proposal = await api('GET /proposals/:id', { id })
  for (
    let pause = 250;
    !SETTLED.includes(proposal.status) && Date.now() < deadline;
    pause = Math.min(2 * pause, LONGEST_PAUSE)
  ) {
    if (pause === 250) process.stderr.write(`Waiting for ${proposal.url}\n`)
    await setTimeout(Math.min(pause, deadline - Date.now()))
    proposal = await api('GET /proposals/:id', { id })
  }

  const { title, url, status, revision, requirements } = proposal
  print(values.json, { id, url, status, revision, requirements }, () => [
    `${printable(title)}: ${status.replaceAll('-', ' ')}\n${url}`,
    printChecklist(requirements),
  ])
  return status === 'ready' || status === 'published' ? 0 : 1
}
