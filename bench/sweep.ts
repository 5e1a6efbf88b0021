// Times every page, command and API route that needs no other system, so that no slow one goes unseen.

import { ROUTES } from '@/lib/api/v1/routes'
import { editPath, pagePath, SECTIONS } from '@/lib/model/page-paths'
import { scratchFolder } from '@/lib/testing/command'
import { type Company, OWN_TEAM } from './company'
import { median, type Row, timed } from './measure'
import { changeRoutes, readRoutes, type Timing } from './sweep-routes'

const ROUNDS = 3
const SLOWEST_SHOWN = 8

const FIXED_PAGES = [
  ...['', 'audit', 'health', 'import', 'import/registry', 'map', 'notifications', 'proposals', 'rules', 'search'],
  ...['assign', 'new-event'].map((guide) => `guides/${guide}`),
  ...['account', 'brokers', 'registries', 'teams', 'tokens', 'users', 'webhooks'].map(
    (section) => `settings/${section}`,
  ),
  ...Object.values(SECTIONS).flatMap((section) => [section, `new/${section}`]),
]

async function visitPages(company: Company, time: Timing): Promise<void> {
  for (const path of FIXED_PAGES) await time(`/${path}`, () => company.page(`/${path}`))
  await time('/guides/consume', () => company.page(`/guides/consume?event=${company.any('Event').name}`))
  await time('/proposals/ID', () => company.page('/proposals/1'))
  await time('/proposals/ID, files', () => company.page('/proposals/1?tab=files'))
  for (const kind of ['Event', 'Schema', 'Channel', 'Service', 'Domain', 'Broker', 'Team'] as const) {
    await time(`/${SECTIONS[kind]}/NAME/edit`, () => company.page(editPath(company.anyKey(kind))))
    for (const tab of ['', 'asyncapi', 'config', 'map', 'history']) {
      await time(`/${SECTIONS[kind]}/NAME ${tab}`, () => company.page(`${pagePath(company.anyKey(kind))}?tab=${tab}`))
    }
  }
}

async function runCommands(company: Company, time: Timing): Promise<void> {
  const { instance, approver } = company
  const tokenOf = async (person: typeof approver): Promise<string> =>
    (await person('POST /tokens', { name: 'sweep' })).token
  const [admins, approvers] = [await tokenOf(instance.admin), await tokenOf(approver)]
  const event = await instance.admin('GET /events/:name', { name: company.any('Event').name })
  const folder = scratchFolder({
    'change.json': JSON.stringify(company.withField('swept', OWN_TEAM)),
    'events.jsonl': `${JSON.stringify(event.example)}\n`,
  })
  const run = (line: string, token = admins): Promise<string> =>
    time(`evseal ${line.replace(/ \d+$|http\S+/, '')}`, async () => {
      const { code, stdout, stderr } = await instance.evseal(token, line.split(' '), folder)
      if (code !== 0) console.log(`evseal ${line} exited with ${code}. ${stderr.trim().split('\n').at(-1)}`)
      return stdout
    })
  await run(`check change.json --against ${instance.url}`)
  const { id } = JSON.parse(await run('propose change.json --title Sweep --json')) as { id: number }
  await run(`approve ${id}`, approvers)
  for (const line of [`status ${id}`, `publish ${id}`, 'validate events.jsonl', 'verify', 'backup backup'])
    await run(line)
  for (const form of ['catalog', 'asyncapi', 'xregistry', 'properties', 'strimzi', 'prometheus'])
    await run(`export ${form} --as ${form}`)
}

/** The median and the slowest of each surface. BENCH_ALL lists every one. */
function summary(surface: string, times: Map<string, number[]>): Row[] {
  const all = Array.from(times, ([work, runs]): Row => ({ work: `  ${work}`, figure: median(runs), unit: 'ms' }))
  const slowest = all
    .sort((first, second) => second.figure - first.figure)
    .slice(0, process.env.BENCH_ALL ? undefined : SLOWEST_SHOWN)
  return [
    {
      work: `The median of ${all.length} ${surface}, and the slowest`,
      figure: median(all.map(({ figure }) => figure)),
      unit: 'ms',
    },
    ...slowest,
  ]
}

async function sweep(rounds: number, visit: (time: Timing) => Promise<void>): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>()
  const time: Timing = async (name, work) => {
    const result = work()
    times.set(name, [...(times.get(name) ?? []), await timed(() => result)])
    return result
  }
  for (let round = 0; round < rounds; round++) await visit(time)
  return times
}

export async function sweepRows(company: Company): Promise<Row[]> {
  const routes = await sweep(ROUNDS, async (time) => {
    await changeRoutes(company, time)
    await readRoutes(company, time)
  })
  return [
    ...summary(`of the ${Object.keys(ROUTES).length} API routes`, routes),
    ...summary('pages', await sweep(ROUNDS, (time) => visitPages(company, time))),
    ...summary('commands', await sweep(1, (time) => runCommands(company, time))),
  ]
}
