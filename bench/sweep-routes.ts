import type { Api } from '@/lib/client/api-client'
import { API_ROOT } from '@/lib/api/v1/protocol'
import { keyOf } from '@/lib/model/keys'
import { PASSWORD } from '@/lib/testing/instance'
import { anyQuery, type Company, OWN_TEAM } from './company'

export type Timing = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>

let sweeps = 0

export function timing(api: Api, time: Timing): Api {
  return (route, input) => time(route, () => api(route, input))
}

export async function readRoutes(company: Company, time: Timing): Promise<void> {
  const api = timing(company.instance.admin, time)
  const named = (kind: Parameters<Company['any']>[0]): { name: string } => ({ name: company.any(kind).name })
  for (const route of [
    'GET /resources',
    'GET /map',
    'GET /rules',
    'GET /health',
    'GET /health/registries',
    'GET /inbox',
    'GET /proposals',
    'GET /connections',
    'GET /live',
    'GET /brokers',
    'GET /ledger',
    'GET /ledger/checkpoint',
    'GET /me',
    'GET /notifications',
    'GET /follows',
    'GET /tokens',
    'GET /users',
    'GET /teams',
    'GET /webhooks',
    'GET /deliveries',
  ] as const)
    await api(route, {})
  for (const route of ['GET /events/:name', 'GET /events/:name/snippets'] as const) await api(route, named('Event'))
  for (const route of [
    'GET /schemas/:name',
    'GET /schemas/:name/diff',
    'GET /schemas/:name/history',
    'GET /schemas/:name/stages',
  ] as const)
    await api(route, named('Schema'))
  for (const route of [
    'GET /channels/:name',
    'GET /channels/:name/contract',
    'GET /channels/:name/live',
    'GET /channels/:name/charts',
  ] as const)
    await api(route, named('Channel'))
  for (const route of ['GET /services/:name', 'GET /services/:name/live', 'GET /services/:name/charts'] as const)
    await api(route, named('Service'))
  for (const route of [
    'GET /resources/:kind/:name',
    'GET /resources/:kind/:name/history',
    'GET /resources/:kind/:name/asyncapi',
    'GET /resources/:kind/:name/kafka-files',
    'GET /drafts/start',
  ] as const)
    await api(route, { kind: 'Service', ...named('Service') })
  await api('GET /resources/:kind', { kind: 'Event', q: anyQuery() })
  await api('GET /search', { q: anyQuery() })
  const { example } = await api('GET /events/:name', named('Event'))
  await api('POST /validations', { events: [example] })
}

async function draftRoutes(company: Company, api: Api): Promise<void> {
  const schema = company.withField('drafted')
  const files = [{ path: 'change.json', text: JSON.stringify(schema) }]
  const channel = company.any('Service').produces?.[0]?.channel ?? ''
  const [event] = (await api('GET /channels/:name', { name: channel })).events
  await api('POST /checks', { edits: [{ resource: schema }] })
  await api('POST /checks/files', { files })
  await api('POST /imports/preview', { files })
  await api('POST /drafts/history', { schema })
  await api('POST /drafts/next-version', { schema })
  await api('POST /drafts/assignment', {
    pattern: `${channel}*`,
    kinds: ['Event'],
    owner: OWN_TEAM,
    keepsExisting: false,
  })
  await api('POST /drafts/waiver', {
    rule: 'topic/contract',
    resource: `Channel/${channel}`,
    reason: 'A sweep.',
    expires: '2099-01-01',
  })
  const consumer = {
    service: 'swept',
    owner: OWN_TEAM,
    fields: [],
    startFrom: 'earliest',
    lagAbove: 1,
    runbook: 'https://wiki.example.com',
  } as const
  await api('POST /drafts/consumer', { ...consumer, fields: [], event: event?.name ?? '', channel })
  const fresh = { channel: 'swept', owner: OWN_TEAM, broker: 'main', partitions: 3, partitionsReason: 'A sweep.' }
  await api('POST /drafts/event', {
    ...fresh,
    retention: '7d',
    type: 'swept.made',
    format: 'avro',
    producer: 'swept',
    fields: [{ name: 'id', type: 'text', required: true }],
  })
  const record = JSON.parse(schema.text) as { fields: object[] }
  const shortened = { ...schema, text: JSON.stringify({ ...record, fields: record.fields.slice(1) }) }
  await api('POST /drafts/migration-plan', { resource: shortened })
  await api('POST /proposals/:id/withdraw', {
    id: (await api('POST /proposals/files', { title: 'Sweep', files })).id ?? 0,
  })
}

async function reviewRoutes(company: Company, api: Api, approver: Api, reviewer: Api): Promise<void> {
  const propose = async (): Promise<number> =>
    (await api('POST /proposals', { title: 'Sweep', edits: [{ resource: company.withField('swept', OWN_TEAM) }] })).id
  const id = await propose()
  await api('POST /proposals/:id/revisions', {
    id,
    revision: 1,
    edits: [{ resource: company.withField('swept', OWN_TEAM) }],
  })
  for (const route of [
    'GET /proposals/:id',
    'GET /proposals/:id/files',
    'GET /proposals/:id/stages',
    'GET /proposals/:id/live',
  ] as const)
    await api(route, { id })
  await api('POST /proposals/:id/rebase', { id })
  const comment = await api('POST /proposals/:id/comments', { id, body: 'A sweep.' })
  await api('PATCH /comments/:id', { ...comment, resolved: true })
  await api('DELETE /comments/:id', comment)
  await approver('POST /proposals/:id/votes', { id, verdict: 'approve' })
  const { published } = await api('POST /proposals/:id/publish', { id })
  await api('GET /ledger/receipts/:index', { index: published[0]?.receipt ?? 0 })

  const urgent = await propose()
  await api('POST /proposals/:id/emergency', { id: urgent, reason: 'A sweep of the routes.' })
  await approver('POST /proposals/:id/emergency/confirm', { id: urgent })
  await reviewer('POST /proposals/:id/emergency/review', { id: urgent, comment: 'A sweep.' })
}

/** Returns the approver who has joined. */
async function accountRoutes({ instance }: Company, time: Timing, name: string): Promise<Api> {
  const api = timing(instance.admin, time)
  const invite = (email: string): Promise<{ link: string }> => api('POST /invitations', { email, roles: ['approver'] })
  await invite(`${name}-revoked@example.com`)
  await api('DELETE /invitations/:id', { id: (await api('GET /users', {})).invitations[0]?.id ?? '' })
  const invited = timing(instance.withToken(new URL((await invite(`${name}@example.com`)).link).hash.slice(1)), time)
  await invited('GET /invitation', {})
  const { email } = await invited('POST /invitation/accept', { name, password: PASSWORD })
  const joined = await instance.signIn(email)
  await api('PATCH /users/:id', { id: joined.id, teams: [OWN_TEAM] })
  await timing(joined, time)('POST /me/password', { current: PASSWORD, password: PASSWORD })
  return timing(await instance.signIn(email), time)
}

async function settingRoutes(company: Company, api: Api, name: string): Promise<void> {
  const followed = company.any('Event')
  await api('POST /follows/:kind/:name', { kind: 'Event', name: followed.name })
  await api('DELETE /follows/:kind/:name', { kind: 'Event', name: followed.name })
  await api('POST /notifications/read', { upTo: 1 })
  await api('DELETE /tokens/:id', { id: (await api('POST /tokens', { name })).id })
  await api('POST /teams', { name })
  await api('PATCH /teams/:name', { name, description: `Follows ${keyOf(followed)}.` })
  await api('POST /imports', {
    files: [{ path: 'domain.json', text: JSON.stringify({ kind: 'Domain', name, owner: name }) }],
  })
  await api('POST /ledger/keys', {})
}

export async function changeRoutes(company: Company, time: Timing): Promise<void> {
  const api = timing(company.instance.admin, time)
  const name = `swept-${++sweeps}`
  await draftRoutes(company, api)
  await reviewRoutes(company, api, timing(company.approver, time), await accountRoutes(company, time, name))
  await settingRoutes(company, api, name)
}

/** Some of these answer with more than a string may hold, so their bytes are only read. */
export async function bulkRoutes({ instance: { url, admin } }: Company, time: Timing): Promise<void> {
  for (const path of ['/export', '/ledger/export', '/openapi.json', '/catalog.schema.json']) {
    await time(`GET ${path}`, async () => {
      const { ok, status, body } = await fetch(url + API_ROOT + path, { headers: { cookie: admin.cookie } })
      if (!ok) throw new Error(`${path} answered ${status}.`)
      await body?.pipeTo(new WritableStream())
    })
  }
}
