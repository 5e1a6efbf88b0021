// The registry under wrk, as a share of a bare server that takes turns with it. The instance holds the estate.

import type { Instance } from '@/lib/testing/instance'
import { registryClient } from '@/lib/testing/registry'
import { median, type Row } from './measure'
import { schemaPair } from './schema-generator'
import { FRESH, type Load, withBareServer, wrk } from './wrk'

export const SUBJECTS = 200
const ESTATE_VERSIONS = 30_000
const ROUNDS = 3

export interface Work extends Omit<Load, 'token'> {
  work: string
  target?: number
}

const each = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index))
const compact = (text: string): string => JSON.stringify(JSON.parse(text))
const registered = (fields: number, seed: number): string => compact(schemaPair('avro', fields, seed).old)

/** A compatible change that differs on every call. */
export function changed(fields: number, seed: number): string {
  return JSON.stringify({
    schema: compact(schemaPair('avro', fields, seed).new).replace(`"note_${seed}"`, `"note_${FRESH}"`),
  })
}

/** Registers what the requests need. A second call finds it there. */
export async function fill({ url }: Instance, token: string): Promise<Work[]> {
  const { register, put } = registryClient(
    () => url,
    () => token,
  )
  const ids = await Promise.all(each(SUBJECTS, (seed) => register(`dev.s${seed}`, registered(50, seed))))
  await Promise.all(each(10, (seed) => register(`dev.wide${seed}`, registered(1000, seed))))
  await register('dev.huge', registered(10_000, 0))
  await put('/config/dev.long', { compatibility: 'BACKWARD_TRANSITIVE' })
  for (let version = 0; version < 100; version++) {
    await register(
      'dev.long',
      registered(50, 0).replace(/\]\}$/, `,{"name":"since_${version}","type":"int","default":0}]}`),
    )
  }

  const subject = (name: string): string => `/registry/subjects/dev.${name}`
  const test = (name: string): string => `/registry/compatibility/subjects/dev.${name}/versions`
  return [
    { work: 'Schema by id', target: 0.7, requests: ids.map((id) => ({ path: `/registry/schemas/ids/${id}` })) },
    {
      work: 'The same, going round 30,000 versions, past the cache',
      requests: each(ESTATE_VERSIONS, (index) => ({
        path: `/registry/schemas/ids/${1 + ((index * 7919) % ESTATE_VERSIONS)}`,
      })),
    },
    {
      work: 'Latest version',
      target: 0.7,
      requests: each(SUBJECTS, (seed) => ({ path: `${subject(`s${seed}`)}/versions/latest` })),
    },
    {
      work: 'Look up by content',
      target: 0.55,
      requests: each(SUBJECTS, (seed) => ({
        path: subject(`s${seed}`),
        body: JSON.stringify({ schema: registered(50, seed) }),
      })),
    },
    {
      work: 'Compatibility, 50 fields',
      target: 0.38,
      requests: each(SUBJECTS, (seed) => ({ path: `${test(`s${seed}`)}/latest`, body: changed(50, seed) })),
    },
    {
      work: 'Compatibility, 1,000 fields',
      target: 0.05,
      requests: each(10, (seed) => ({ path: `${test(`wide${seed}`)}/latest`, body: changed(1000, seed) })),
    },
    {
      work: 'Compatibility against 100 versions',
      target: 0.02,
      requests: [{ path: test('long'), body: changed(50, 0) }],
    },
    {
      work: 'Register, 16 clients',
      target: 0.023,
      connections: 16,
      requests: each(SUBJECTS, (seed) => ({ path: `${subject(`new${FRESH}`)}/versions`, body: changed(50, seed) })),
    },
  ]
}

export async function share({ url, admin }: Instance, token: string, { work, target, ...rest }: Work): Promise<Row> {
  const load = { ...rest, token }
  const [{ path, body } = { path: '' }] = load.requests
  const init = {
    method: body ? 'POST' : 'GET',
    body: body?.replace(FRESH, '0'),
    headers: { authorization: `Bearer ${token}` },
  }
  const answer = await (await fetch(url + path.replace(FRESH, '0'), init)).text()
  if (/"error_code"|"is_compatible":false/.test(answer)) throw new Error(`${work}: ${answer}`)
  const rates = await withBareServer(answer, async (bare) => {
    const pairs: [own: number, bare: number][] = []
    for (let round = 0; round <= ROUNDS; round++) {
      const timed = { ...load, seconds: 1 }
      const own = await wrk(url, timed)
      // The search index catches up after a burst of writes, which would slow the yardstick.
      await admin('GET /search', { q: 'note' })
      pairs.push([own.perSecond, (await wrk(bare, timed)).perSecond])
    }
    return pairs.slice(1)
  })
  const yardstick = `a bare server (${Math.round(median(rates.map(([own]) => own)))} a second)`
  return { work, figure: median(rates.map(([own, bare]) => own / bare)), unit: '×', target, isShare: true, yardstick }
}

export async function* throughputRows(instance: Instance): AsyncGenerator<Row> {
  const { token } = await instance.admin('POST /tokens', { name: 'bench', serviceRole: 'author' })
  for (const work of await fill(instance, token)) yield await share(instance, token, work)
}
