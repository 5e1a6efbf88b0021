// What people wait for in the portal. Each request is for another page or query.

import { keyOf } from '@/lib/model/keys'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import { anyQuery, type Company, OWN_TEAM } from './company'
import { median, percentile95, type Row, sample, timed } from './measure'
import { pick } from './seeded'

let publications = 0

async function pageRows(company: Company): Promise<Row[]> {
  const pages: Record<string, () => string> = {
    home: () => '/',
    list: () =>
      withQuery(pick(['/events', '/schemas', '/channels']), { page: pick([1, 2, 3]), tag: pick(['', 'pii']) }),
    event: () => pagePath(company.anyKey('Event')),
    'code and versions': () => withQuery(pagePath(company.anyKey('Event')), { tab: pick(['code', 'versions']) }),
    'service, channel and domain': () => pagePath(company.anyKey('Service', 'Channel', 'Domain')),
    map: () =>
      withQuery(
        '/map',
        pick([{}, { focus: company.anyKey('Domain') }, { trace: 'tag:pii' }, { trace: 'field:email' }]),
      ),
    search: () => withQuery('/search', { q: anyQuery() }),
    health: () => withQuery('/health', { team: company.any('Team').name }),
  }
  const measured: Row[] = []
  for (const [name, path] of Object.entries(pages)) {
    const figure = percentile95(await sample(() => company.page(path())))
    measured.push({ work: `Page response, 95th percentile: ${name}`, figure, unit: 'ms', target: 100 })
  }
  return measured
}

async function timeToShow(company: Company): Promise<number> {
  const { admin } = company.instance
  const field = `published_${++publications}`
  const { id } = await admin('POST /proposals', {
    title: 'Add a field',
    edits: [{ resource: company.withField(field, OWN_TEAM) }],
  })
  await company.approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
  return timed(async () => {
    await admin('POST /proposals/:id/publish', { id })
    const { hits } = await admin('GET /search', { q: `field:${field}` })
    const page = hits[0] && (await company.page(pagePath(keyOf(hits[0]))))
    if (!page?.includes(field)) throw new Error(`${field} is published, and does not show.`)
  })
}

async function timeToCheck(company: Company): Promise<number> {
  const schemas = new Map<string, object>()
  while (schemas.size < 10) {
    const resource = company.withField('checked')
    schemas.set(resource.name, { resource })
  }
  return timed(() => company.instance.admin('POST /checks', { edits: [...schemas.values()] as never }))
}

async function medianOf(count: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = []
  while (times.length < count) times.push(await measure())
  return median(times)
}

export async function patienceRows(company: Company): Promise<Row[]> {
  const searches = await sample(() => company.instance.admin('GET /search', { q: anyQuery() }), 200)
  return [
    { work: 'Search, 95th percentile', figure: percentile95(searches), unit: 'ms', target: 30 },
    ...(await pageRows(company)),
    {
      work: 'Check a proposal of 10 resources',
      figure: await medianOf(11, () => timeToCheck(company)),
      unit: 'ms',
      target: 100,
    },
    {
      work: 'Publish, until search and the page show it',
      figure: await medianOf(7, () => timeToShow(company)),
      unit: 'ms',
      target: 500,
    },
  ]
}

export async function restartRows({ instance }: Company): Promise<Row[]> {
  await instance.stop()
  return [
    { work: 'Restart, until ready', figure: await timed(() => instance.launch()), unit: 'ms', target: 3000 },
    {
      work: 'The first search after that',
      figure: await timed(() => instance.admin('GET /search', { q: anyQuery() })),
      unit: 'ms',
    },
    { work: 'The first Health after that', figure: await timed(() => instance.admin('GET /health', {})), unit: 'ms' },
  ]
}
