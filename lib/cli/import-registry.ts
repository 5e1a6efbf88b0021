import { setTimeout } from 'node:timers/promises'
import { type Api, ApiError, type Output } from '@/lib/client/api-client'
import { counted } from '@/lib/model/prose'
import { connect } from './connect'
import { describeCounts, exitCodeOf, print } from './output'
import { printFindings } from './print-findings'
import { registryAccess } from './registry-access'
import { UsageError } from './usage-error'

interface Options {
  json?: boolean
  owner?: string
  broker?: string[]
  context?: string
  follow?: boolean
}

const POLL_MILLISECONDS = 100
const LINE_MILLISECONDS = 2000

async function awaitImport(api: Api, name: string): Promise<Output<'GET /connections/:name/import'>> {
  let shown = { step: '', at: 0 }
  for (;;) {
    const status = await api('GET /connections/:name/import', { name }).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status !== 0) throw error
      throw new ApiError(0, {
        message: `${error.message} The import goes on when it is back; run this again to watch.`,
      })
    })
    if (status.state !== 'running') return status
    const { step, done, total } = status.progress ?? { step: 'Starting', done: 0, total: 1 }
    if (step !== shown.step || (total > 1 && Date.now() - shown.at > LINE_MILLISECONDS)) {
      process.stderr.write(`${step}…${total > 1 ? ` ${done} of ${total}` : ''}\n`)
      shown = { step, at: Date.now() }
    }
    await setTimeout(POLL_MILLISECONDS)
  }
}

/** The server does the work, and so goes on with it if this command is interrupted. */
export async function importRegistry(
  url: string,
  { json, owner, broker = [], context, follow }: Options,
): Promise<number> {
  if (broker.length > 1) throw new UsageError("A registry's topics are on one broker.")
  const api = connect()
  const { connection } = await api('POST /imports/registry', {
    ...registryAccess(url),
    owner,
    broker: broker[0],
    context,
    follow,
  })
  const status = await awaitImport(api, connection)
  const { counts, findings = [], subjects = 0, versions = 0, failure, freeContext } = status
  if (!counts) {
    const advice = freeContext ? `Run this again with --context ${freeContext}.` : 'Run this again to go on from there.'
    throw new ApiError(409, { message: `${failure}\n${advice}`, findings })
  }

  const isChanged = versions > 0 || Object.values(counts).some((count) => count > 0)
  print(json, { counts, findings, subjects, versions, connection }, () => [
    printFindings(findings),
    `Read ${counted(subjects, 'subject')} from ${status.url}.`,
    isChanged
      ? `Added ${describeCounts(counts)}, and ${counted(versions, 'schema version')}, marked as imported.`
      : 'Added nothing new.',
    status.follow && 'evseal follows that registry, for the teams that the policy only observes.',
  ])
  return exitCodeOf(findings)
}
