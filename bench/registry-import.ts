// `evseal import URL` from start to end, reading included, as a share of the requests that a bare server answers.

import { setTimeout } from 'node:timers/promises'
import { QuirkyRegistry } from '@/lib/interchange/registry/testing/quirky-registry'
import { Instance } from '@/lib/testing/instance'
import startPostgres from '@/lib/testing/postgres'
import type { Row } from './measure'
import { schemaPair } from './schema-generator'
import { withBareServer, wrk } from './wrk'

const SUBJECTS = 3000
const FIELDS = 20

/** The reference estate's 30,000 versions, from 1 to 19 a subject. */
export function sourceRegistry(): QuirkyRegistry {
  const registry = new QuirkyRegistry()
  for (let seed = 0; seed < SUBJECTS; seed++) {
    const record = JSON.parse(schemaPair('avro', FIELDS, seed).old) as { fields: object[] }
    for (let version = 0; version <= seed % 19; version++) {
      record.fields.push({ name: `since_${seed}_${version}`, type: 'int', default: 0 })
      registry.add(`topic${seed}-value`, record)
    }
  }
  return registry
}

async function rowsOn(database: 'embedded' | 'PostgreSQL', source: QuirkyRegistry): Promise<Row[]> {
  const instance = await Instance.withAdmin({ database })
  try {
    const { token } = await instance.admin('POST /tokens', { name: 'bench' })
    const waits: number[] = []
    let isOver = false
    const reader = (async () => {
      while (!isOver) {
        const asked = performance.now()
        await (await fetch(`${instance.url}/registry/config`, { headers: { authorization: `Bearer ${token}` } })).text()
        waits.push(performance.now() - asked)
        await setTimeout(10)
      }
    })()
    const start = performance.now()
    const { code, stdout, stderr } = await instance.evseal(token, ['import', source.url, '--json'])
    const seconds = (performance.now() - start) / 1000
    isOver = true
    await reader
    if (code !== 0) throw new Error(stderr)

    const perSecond = (JSON.parse(stdout) as { versions: number }).versions / seconds
    const requests = [{ path: '/', body: JSON.stringify(source.subjects.get('topic9-value')?.[0]) }]
    const bare = await withBareServer('{"id":1}', (url) => wrk(url, { requests, token, connections: 16, seconds: 2 }))
    const yardstick = `a bare server (${Math.round(perSecond)} a second)`
    const p99 = waits.sort((first, second) => first - second)[Math.floor(waits.length * 0.99)] ?? NaN
    return [
      {
        work: `Versions imported, ${database}`,
        figure: perSecond / bare.perSecond,
        unit: '×',
        target: 0.046,
        isShare: true,
        yardstick,
      },
      { work: 'Registry reads during that import, 99th percentile', figure: p99, unit: 'ms', target: 20 },
    ]
  } finally {
    await instance.stop()
  }
}

export async function rows(): Promise<Row[]> {
  const stopPostgres = startPostgres()
  const source = await sourceRegistry().start()
  try {
    return [...(await rowsOn('PostgreSQL', source)), ...(await rowsOn('embedded', source))]
  } finally {
    source.stop()
    stopPostgres?.()
  }
}
