// Times every page, command and API route, so that no slow one goes unseen, and names any that it has missed.

import { ROUTES } from '@/lib/api/v1/routes'
import { COMMANDS } from '@/lib/cli/commands'
import { appendTo } from '@/lib/model/list-map'
import { editPath, pagePath, SECTIONS } from '@/lib/model/page-paths'
import type { Company } from './company'
import { median, type Row } from './measure'
import { runCommands } from './sweep-commands'
import { neighbourRoutes, withBroker } from './sweep-neighbours'
import { bulkRoutes, changeRoutes, readRoutes, type Timing, timing } from './sweep-routes'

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

function stopwatch(): { time: Timing; times: Map<string, number[]> } {
  const times = new Map<string, number[]>()
  const time: Timing = async (name, work) => {
    const start = performance.now()
    const result = await work()
    appendTo(times, name, performance.now() - start)
    return result
  }
  return { time, times }
}

export async function sweepRows(company: Company): Promise<Row[]> {
  const [routes, pages, commands] = [stopwatch(), stopwatch(), stopwatch()]
  const api = timing(company.instance.admin, routes.time)
  await withBroker(company, api, async () => {
    for (let round = 0; round < ROUNDS; round++) {
      await changeRoutes(company, routes.time)
      await readRoutes(company, routes.time)
      await neighbourRoutes(company, api)
      await visitPages(company, pages.time)
    }
  })
  await bulkRoutes(company, routes.time)
  await runCommands(company, commands.time)

  const commandsRun = new Set(Array.from(commands.times.keys(), (line) => line.split(/[ ,]/)[1]))
  const untimed = [
    ...Object.keys(ROUTES).filter((route) => !routes.times.has(route)),
    ...COMMANDS.filter(({ name }) => !commandsRun.has(name)).map(({ name }) => `evseal ${name}`),
  ]
  if (untimed.length > 0) console.log(`Not timed: ${untimed.join(', ')}.`)
  return [
    ...summary('API routes', routes.times),
    ...summary('pages', pages.times),
    ...summary('commands', commands.times),
  ]
}
