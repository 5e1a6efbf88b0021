// The portal at the reference estate, on the embedded database. Each request is for another page or query.

import { execFileSync } from 'node:child_process'
import { gzipSync } from 'node:zlib'
import { chromium } from '@playwright/test'
import { keyOf, type Kind, type ResourceKey } from '@/lib/model/keys'
import { pagePath, withQuery } from '@/lib/model/page-paths'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { browserPath } from '@/lib/testing/browser'
import { Instance } from '@/lib/testing/instance'
import { ASPECTS, estate, NOUNS } from './estate'
import { median, type Row } from './measure'
import { seeded } from './seeded'

const SAMPLES = 20
const WARM_UPS = 3

const random = seeded(7)
const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item
const ofKind = <K extends Kind>(resources: Resource[], kind: K): ResourceOf<K>[] =>
  resources.filter((resource): resource is ResourceOf<K> => resource.kind === kind)

function percentile95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? NaN
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function sample(work: () => Promise<unknown>, count = SAMPLES): Promise<number[]> {
  const times: number[] = []
  for (let run = 0; run < WARM_UPS + count; run++) times.push(await timed(work))
  return times.slice(WARM_UPS)
}

async function getPage({ url, admin }: Instance, path: string): Promise<string> {
  const response = await fetch(url + path, { headers: { cookie: admin.cookie }, redirect: 'manual' })
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`)
  return response.text()
}

function query(): string {
  const [noun, aspect] = [pick(NOUNS), pick(ASPECTS)]
  return pick([
    noun,
    noun.slice(0, 3),
    `${noun}_${aspect}`,
    `${noun} ${pick(NOUNS)}`,
    `${noun.slice(0, 2)}x${noun.slice(3)} ${aspect}`,
    `field:${noun}_${aspect}`,
    `tag:pii ${noun}`,
    `tag:pii owner:billing kind:event`,
  ])
}

async function pageRows(instance: Instance, resources: Resource[]): Promise<Row[]> {
  const any = (kind: Kind): ResourceKey => keyOf(pick(ofKind(resources, kind)))
  const pages: Record<string, () => string> = {
    home: () => '/',
    list: () =>
      withQuery(pick(['/events', '/schemas', '/channels']), { page: pick([1, 2, 3]), tag: pick(['', 'pii']) }),
    event: () => pagePath(any('Event')),
    'code and versions': () => withQuery(pagePath(any('Event')), { tab: pick(['code', 'versions']) }),
    'service, channel and domain': () => pagePath(any(pick(['Service', 'Channel', 'Domain'] as const))),
    map: () => withQuery('/map', pick([{}, { focus: any('Domain') }, { trace: 'tag:pii' }, { trace: 'field:email' }])),
    search: () => withQuery('/search', { q: query() }),
    health: () => withQuery('/health', { team: pick(ofKind(resources, 'Team')).name }),
  }
  const measured: Row[] = []
  for (const [name, path] of Object.entries(pages)) {
    const figure = percentile95(await sample(() => getPage(instance, path())))
    measured.push({ work: `Page response, 95th percentile: ${name}`, figure, unit: 'ms', target: 100 })
  }
  return measured
}

function withField(schema: ResourceOf<'Schema'>, name: string): ResourceOf<'Schema'> {
  const record = JSON.parse(schema.text) as { fields: object[] }
  record.fields.push({ name, type: 'string', doc: 'A late addition.', default: '' })
  return { ...schema, text: JSON.stringify(record, null, 2) }
}

async function changeRows(instance: Instance, resources: Resource[]): Promise<Row[]> {
  const { admin } = instance
  const schemas = ofKind(resources, 'Schema').filter(({ format }) => format === 'avro')
  const checks = await sample(async () => {
    const edits = schemas
      .splice(Math.floor(random() * (schemas.length - 10)), 10)
      .map((schema) => ({ resource: withField(schema, 'checked') }))
    await admin('POST /checks', { edits })
  }, 9)

  const approver = await instance.addPerson('approver', ['approver'], ['billing'])
  const publications: number[] = []
  for (const [index, schema] of schemas
    .filter(({ owner }) => owner === 'billing')
    .slice(0, 5)
    .entries()) {
    const field = `published_${index}`
    const { id } = await admin('POST /proposals', {
      title: 'Add a field',
      edits: [{ resource: withField(schema, field) }],
    })
    await approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
    const untilVisible = async (): Promise<void> => {
      await admin('POST /proposals/:id/publish', { id })
      const { hits } = await admin('GET /search', { q: `field:${field}` })
      const page = hits[0] && (await getPage(instance, pagePath(keyOf(hits[0]))))
      if (!page?.includes(field)) throw new Error(`${field} is published, and does not show.`)
    }
    publications.push(await timed(untilVisible))
  }
  return [
    { work: 'Check a proposal of 10 resources', figure: median(checks), unit: 'ms', target: 100 },
    { work: 'Publish, until search and the page show it', figure: median(publications), unit: 'ms', target: 500 },
  ]
}

/** Every script that Chromium fetches for the page, lazy ones too. */
async function scriptKilobytes({ url, admin }: Instance, path: string): Promise<number> {
  const browser = await chromium.launch({ executablePath: browserPath })
  try {
    const page = await browser.newPage({ extraHTTPHeaders: { cookie: admin.cookie } })
    const scripts: Promise<Buffer>[] = []
    page.on(
      'response',
      (response) => void (response.request().resourceType() === 'script' && scripts.push(response.body())),
    )
    await page.goto(url + path, { waitUntil: 'networkidle' })
    return (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000
  } finally {
    await browser.close()
  }
}

function residentMegabytes({ pid }: Instance): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024
}

export async function rows(): Promise<Row[]> {
  const { resources, files } = estate(1)
  const instance = await Instance.withAdmin()
  try {
    const { admin } = instance
    const importing = await timed(async () => {
      const { added } = await admin('POST /imports', { files })
      if (added !== resources.length) throw new Error(`Only ${added} of ${resources.length} resources were imported.`)
    })
    await instance.stop()
    const eventPage = pagePath(keyOf(pick(ofKind(resources, 'Event'))))
    const restart = await timed(() => instance.launch())
    const firstSearch = await timed(() => admin('GET /search', { q: query() }))
    const searches = await sample(() => admin('GET /search', { q: query() }), 200)
    return [
      { work: 'Import the estate', figure: importing, unit: 'ms' },
      { work: 'Restart, until ready', figure: restart, unit: 'ms', target: 3000 },
      { work: 'The first search after that', figure: firstSearch, unit: 'ms' },
      { work: 'Search, 95th percentile', figure: percentile95(searches), unit: 'ms', target: 30 },
      ...(await pageRows(instance, resources)),
      ...(await changeRows(instance, resources)),
      {
        work: 'Memory after all that, with the embedded database',
        figure: residentMegabytes(instance),
        unit: 'MB',
        target: 1000,
      },
      {
        work: 'JavaScript for an event page, gzipped',
        figure: await scriptKilobytes(instance, eventPage),
        unit: 'kB',
        target: 250,
      },
    ]
  } finally {
    await instance.stop()
  }
}
