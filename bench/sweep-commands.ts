import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeManifests } from '@/lib/interchange/xregistry/write'
import { Catalog } from '@/lib/model/catalog'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import { evseal, PROJECT, scratchFolder } from '@/lib/testing/command'
import { Instance, type Person } from '@/lib/testing/instance'
import { createDatabase } from '@/lib/testing/postgres'
import { rivers } from '@/lib/testing/rivers'
import { type Company, OWN_TEAM } from './company'
import type { Timing } from './sweep-routes'

const DEMO_BACKUP = join(PROJECT, 'prisma/released/0004_live_kafka')

const tokenOf = async (person: Person): Promise<string> => (await person('POST /tokens', { name: 'sweep' })).token

async function filesFor(company: Company): Promise<string> {
  const event = await company.instance.admin('GET /events/:name', { name: company.any('Event').name })
  const change = company.withField('swept', OWN_TEAM)
  const manifest = writeManifests(Catalog.of(rivers().all as never))
  return scratchFolder({
    ...Object.fromEntries(manifest.map(({ path, text }) => [path, text])),
    'change.json': JSON.stringify(change),
    'new.avsc': change.text,
    'old.avsc': (await company.instance.admin('GET /schemas/:name/history', { name: change.name })).source.text,
    'domain.json': JSON.stringify({ kind: 'Domain', name: `swept${Date.now()}`, owner: OWN_TEAM }),
    'events.jsonl': `${JSON.stringify(event.example)}\n`,
  })
}

export async function runCommands(company: Company, time: Timing): Promise<void> {
  const { instance } = company
  const [admins, approvers, cwd] = [
    await tokenOf(instance.admin),
    await tokenOf(company.approver),
    await filesFor(company),
  ]
  async function run(line: string, env: Record<string, string> = {}, input?: string): Promise<string> {
    const options = { cwd, input, env: { EVSEAL_URL: instance.url, EVSEAL_TOKEN: admins, ...env } }
    const name = `evseal ${line.replace(/ \d+$| http\S+| --secret-file.*/, '').replace(DEMO_BACKUP, '…')}`
    const { code, stdout, stderr } = await time(name, () => evseal(line.split(' '), options))
    if (code !== 0) console.log(`${name} exited with ${code}. ${stderr.trim().split('\n').at(-1)}`)
    return stdout
  }

  await run(`check change.json --against ${instance.url}`)
  const { id } = JSON.parse(await run('propose change.json --title Sweep --json')) as { id: number }
  await run(`approve ${id}`, { EVSEAL_TOKEN: approvers })
  for (const line of [`status ${id}`, `publish ${id}`, 'diff old.avsc new.avsc', 'import domain.json']) await run(line)
  for (const line of ['validate events.jsonl', 'generate rivers.xreg.json', 'docs rivers.xreg.json']) await run(line)
  await run('mcp', {}, `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })}\n`)
  for (const line of ['verify --save ledger.json', 'backup backup']) await run(line)
  const isSmall = company.estates === 1
  for (const form of EXPORT_FORMS) {
    if (form === 'asyncapi' && !isSmall && !process.env.BENCH_ALL) {
      console.log('Not timed without BENCH_ALL, since it takes over a minute: evseal export --as asyncapi.')
      continue
    }
    await run(`export ${form} --as ${form}`)
    rmSync(join(cwd, form), { recursive: true, force: true })
  }

  // Restoring several estates would take minutes.
  const env = { ...instance.env, DATABASE_URL: await createDatabase() }
  await run(isSmall ? 'restore backup' : `restore ${DEMO_BACKUP}/demo.backup --secret-file ${DEMO_BACKUP}/secret`, env)
  await run(`reset-password ${isSmall ? instance.admin.email : 'admin@demo.example'}`, env)
  await (await time('evseal serve, on a new folder', () => Instance.start())).stop()
  rmSync(cwd, { recursive: true })
}
