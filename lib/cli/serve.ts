import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { version } from '@/package.json'
import { startServer } from '@/lib/api/start-server'
import { founderLink } from '@/lib/server/accounts/invitations'
import { keepLostIds } from '@/lib/server/catalog/keep-lost-ids'
import { readConfig } from '@/lib/server/config'
import { seedDemo } from '@/lib/server/demo/seed-demo'
import { captureOutput, log } from '@/lib/server/log'
import { JSON_OPTION, print } from './output'
import { asFailure, DATA_OPTION, dataFolder } from './storage'
import { UsageError } from './usage-error'

const OPTIONS = {
  ...JSON_OPTION,
  ...DATA_OPTION,
  port: { type: 'string', default: '3000' },
  host: { type: 'string', default: '127.0.0.1' },
  demo: { type: 'boolean', default: false },
  'no-portal': { type: 'boolean', default: false },
} as const

async function serve(args: string[]): Promise<never> {
  const { port, host, data, demo: isDemo, json, 'no-portal': noPortal } = parseArgs({ args, options: OPTIONS }).values
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
    throw new UsageError(`--port takes a number up to 65535, not "${port}".`)
  const isThrowaway = isDemo && data === undefined
  // A throwaway demo touches nothing that the environment points to: no database, mail server or identity provider.
  const config = readConfig(isThrowaway ? ({} as NodeJS.ProcessEnv) : process.env)
  const folder = isThrowaway ? mkdtempSync(join(tmpdir(), 'evseal-demo-')) : dataFolder(data)
  if (isThrowaway) process.once('exit', () => rmSync(folder, { recursive: true, force: true }))

  captureOutput()
  // Seeing that parsed schemas often live long, V8 would put each request's in its old space, which is slow to collect.
  setFlagsFromString('--no-allocation-site-pretenuring')
  // On a machine with much memory, it would let the heap grow to four times what is alive.
  setFlagsFromString('--heap-growing-percent=40')
  const stopping = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
  const { url, context, prepared, close } = await startServer({
    config,
    folder,
    isDemo,
    host,
    port: Number(port),
    withPortal: !noPortal,
    prepare: async (opened) => (isDemo ? { tokens: await seedDemo(opened) } : { setupUrl: await founderLink(opened) }),
  })
  const { tokens, setupUrl } = prepared
  print(json, { url, tokens, setupUrl }, () => [
    `evseal is running at ${url}`,
    setupUrl && `Create the admin account with this one-time link:\n${setupUrl}`,
    tokens &&
      `For the command line:\nexport EVSEAL_URL=${url} EVSEAL_TOKEN=${tokens.author} APPROVER_TOKEN=${tokens.approver}`,
  ])
  log('info', 'started', { version, url, database: config.databaseUrl ? 'PostgreSQL' : 'embedded' })

  const [signal] = (await Promise.race([stopping, context.lineage.broken])) ?? []
  if (signal) log('info', 'stopping', { signal })
  else log('error', 'database.rewound', await keepLostIds(context).catch((error) => ({ detail: String(error) })))
  await close()
  log('info', 'stopped')
  // Next leaves handles open that would keep the process alive.
  process.exit(signal ? 0 : 1)
}

export function run(args: string[]): Promise<number> {
  return serve(args).catch(asFailure)
}
