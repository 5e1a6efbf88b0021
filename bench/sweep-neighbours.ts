// The routes that call another system, each of which is started here: registries, a broker, an upstream and a webhook.

import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import type { Api } from '@/lib/client/api-client'
import { QuirkyRegistry } from '@/lib/interchange/registry/testing/quirky-registry'
import { kafkaUsers } from '@/lib/server/live/testing/kafka-users'
import { hasPython } from '@/lib/testing/python'
import { rivers } from '@/lib/testing/rivers'
import { type Company, OWN_TEAM } from './company'

const BROKER = 'main'
const PATIENCE_MILLISECONDS = 60_000

let sweeps = 0

async function until<Value>(what: string, look: () => Promise<Value | undefined | false>): Promise<Value> {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await setTimeout(100)) {
    const value = await look()
    if (value) return value
  }
  throw new Error(`The sweep waited in vain for ${what}.`)
}

async function withServer(
  answer: (path: string) => object | undefined,
  use: (url: string) => Promise<void>,
): Promise<void> {
  const server = createServer(({ url = '' }, response) => {
    const body = answer(url)
    response.writeHead(body ? 200 : 500, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).finally(() => server.close())
}

/** Its receiver fails, so that there is a delivery to try again. */
function webhookRoutes({ instance: { admin } }: Company, api: Api, name: string): Promise<void> {
  return withServer(
    () => undefined,
    async (url) => {
      await api('POST /webhooks', { name, url, getsAll: false })
      const { id } = await until('a failed delivery', async () =>
        (await admin('GET /deliveries', {})).deliveries.find((one) => one.recipient === name && one.lastError),
      )
      await api('POST /deliveries/:id/retry', { id })
      await api('DELETE /webhooks/:name', { name })
    },
  )
}

function sourceRoutes(api: Api, name: string): Promise<void> {
  const get = { summary: 'Readings.', responses: { 200: { description: 'Done.' } } }
  const paths = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`/gauges${index}`, { get }]))
  const index = { openapi: '3.0.0', info: { title: 'Rivers', version: '1' }, paths }
  const readings = Array.from({ length: 1000 }, (_, level) => ({ gaugeId: `g${level}`, level }))
  return withServer(
    (path) => (path === '/openapi.json' ? index : readings),
    async (url) => {
      await api('POST /sources/:name/hosts', { name, hosts: [new URL(url).host] })
      await api('GET /sources/:name/hosts', { name })
      await api('POST /sources/:name/rows', { name, url: `${url}/openapi.json` })
      await api('POST /sources/:name/samples', { name, url: `${url}/gauges1` })
      await api('POST /sources/:name/hosts', { name, hosts: [] })

      const { row, source, all } = rivers(OWN_TEAM)
      const draft = { name: source.name, edits: all.map((resource) => ({ resource: resource as never })) }
      await api('POST /drafts/row-event', { row, type: 'rivers.level', index: url })
      await api('POST /sources/:name/audit', draft)
      const channel = { channel: name, owner: OWN_TEAM, broker: BROKER, partitions: 3, partitionsReason: 'A sweep.' }
      await api('POST /sources/:name/channel', { ...draft, ...channel, retention: '7d', group: 'rivers' })
    },
  )
}

async function stageRoutes(company: Company, api: Api, staging: string, production: string): Promise<void> {
  const { admin } = company.instance
  const schema = company.withField('staged', OWN_TEAM)
  const { name } = schema
  const { id } = await admin('POST /proposals', { title: 'Sweep', edits: [{ resource: schema }] })
  await api('GET /proposals/:id/stages/:connection', { id, connection: production })
  await api('POST /proposals/:id/stages/:connection', { id, connection: staging })
  await api('GET /proposals/:id/stages', { id })
  await company.approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
  await admin('POST /proposals/:id/publish', { id })
  await api('POST /schemas/:name/stages/:connection', { name, connection: production })
  await api('GET /schemas/:name/stages', { name })
}

async function registryRoutes(company: Company, api: Api, name: string): Promise<void> {
  const start = (): Promise<QuirkyRegistry> => new QuirkyRegistry().start()
  const [staging, production, source] = [await start(), await start(), await start()]
  try {
    source.add(`${name}-value`, { type: 'record', name: 'Swept', fields: [] })
    const stages = [`${name}-staging`, `${name}-production`] as const
    await api('POST /connections', { name: stages[0], url: staging.url, stage: 'staging' })
    await api('POST /connections', { name: stages[1], url: production.url, stage: 'production' })
    await stageRoutes(company, api, ...stages)
    const { connection } = await api('POST /imports/registry', {
      url: source.url,
      context: name,
      owner: OWN_TEAM,
      broker: BROKER,
    })
    await until(
      'an import',
      async () => (await api('GET /connections/:name/import', { name: connection })).state !== 'running',
    )
    await api('PATCH /connections/:name', { name: connection, compareEvery: '1h' })
    await api('POST /connections/:name/compare', { name: connection })
    for (const route of ['GET /connections', 'GET /health/registries'] as const) await api(route, {})
    for (const connected of [...stages, connection]) await api('DELETE /connections/:name', { name: connected })
  } finally {
    for (const registry of [staging, production, source]) registry.stop()
  }
}

export async function neighbourRoutes(company: Company, api: Api): Promise<void> {
  const name = `neighbour${++sweeps}`
  await webhookRoutes(company, api, name)
  await sourceRoutes(api, name)
  await registryRoutes(company, api, name)
}

/** Runs `meanwhile` with the first estate's broker connected to librdkafka's mock, so that live figures are part of it. */
export async function withBroker(company: Company, api: Api, meanwhile: () => Promise<void>): Promise<void> {
  if (!hasPython) return meanwhile()
  const { admin } = company.instance
  const users = await kafkaUsers('')
  try {
    const topic = `${OWN_TEAM}.order`
    await users.createTopics([{ name: topic }, { name: 'undeclared' }])
    await users.produce(Array.from({ length: 500 }, (_, index) => ({ topic, key: `${index}`, value: '{}' })))
    await api('POST /brokers/:name/connection', {
      name: BROKER,
      settings: { servers: users.servers },
      everySeconds: 3600,
    })
    await until('a round', async () => (await admin('GET /live', { broker: BROKER })).brokers[0]?.sampledAt)
    await api('POST /brokers/:name/connection/test', { name: BROKER })
    await api('POST /channels/:name/conformance', { name: topic })
    await api('POST /brokers/:name/discovery', { name: BROKER, isPreview: true })
    await meanwhile()
    await api('DELETE /brokers/:name/connection', { name: BROKER })
  } finally {
    await users.stop()
  }
}
