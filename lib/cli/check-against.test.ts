import { afterAll, beforeAll, expect, test } from 'vitest'
import { QuirkyRegistry, record } from '@/lib/interchange/registry/testing/quirky-registry'
import { evseal, scratchFolder } from '@/lib/testing/command'

const registry = new QuirkyRegistry({ requires: { authorization: `Basic ${btoa('ci:secret')}` } })
const required = (name: string) => ({ name, type: 'string' })
const line = record('Line', { name: 'price', type: 'Money' })

beforeAll(async () => {
  await registry.start()
  registry.add('orders-value', record('Order'))
  registry.add('orders-value', record('Order', 'id'), { metadata: { properties: { team: 'sales' } } })
  registry.add('money', record('Money', 'amount'))
  registry.add('lines-value', line, { references: [{ name: 'Money', subject: 'money', version: 1 }] })
  registry.objection = ({ schema }) => (schema.includes('forbidden') ? 'No field may be called that.' : undefined)
})
afterAll(() => registry.stop())

async function check(files: Record<string, object | string>, password = 'secret') {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ])
  const env = { EVSEAL_REGISTRY_USER: 'ci', EVSEAL_REGISTRY_PASSWORD: password, EVSEAL_TOKEN: 'evs_for_evseal_alone' }
  const { code, stdout } = await evseal(['check', '.', '--against', registry.url, '--json'], {
    cwd: scratchFolder(Object.fromEntries(texts)),
    env,
  })
  const { findings, error } = JSON.parse(stdout)
  return { code, error, findings, rules: findings.map(({ rule }) => rule) }
}

test('a file is compared with its subject, and a break has its place and a witness', async () => {
  expect(await check({ 'orders-value.avsc': record('Order', 'id', 'note') })).toMatchObject({ code: 0, rules: [] })
  const { code, findings } = await check({ 'orders.avsc': record('Order', 'id', required('currency')) })
  expect([code, findings[0]]).toMatchObject([
    1,
    { rule: 'evolution/compatible', file: 'orders.avsc', line: 10, witness: {} },
  ])
  expect(registry.requests.filter((request) => /^POST \/subjects\/.*\/versions/.test(request))).toEqual([])
})

test("the registry's level holds, and so does its own verdict", async () => {
  const files = { 'orders-value.avsc': record('Order', required('id')) }
  expect((await check(files)).code).toBe(0)
  registry.configs.set('', { compatibilityLevel: 'BACKWARD_TRANSITIVE' })
  expect((await check(files)).rules).toContain('evolution/compatible')
  expect(await check({ 'orders-value.avsc': record('Order', 'id', 'forbidden') })).toMatchObject({
    code: 1,
    rules: ['registry/refuses'],
  })
})

test('a catalog file may refer to a subject that only the registry has', async () => {
  const catalog = `kind: Team\nname: sales\n---\nkind: Schema\nname: lines-value\nowner: sales\nfile: line.avsc\nreferences: [{ name: Money, schema: money }]`
  expect(await check({ 'catalog.yaml': catalog, 'line.avsc': record('Line', ...line.fields, 'note') })).toMatchObject({
    code: 0,
    rules: [],
  })
})

test('a file that was compared with nothing says so, and a refusal is never a pass', async () => {
  expect(await check({ 'typo.avsc': record('Order') })).toMatchObject({ code: 0, rules: ['registry/new-subject'] })
  expect(await check({ 'orders-value.avsc': record('Order') }, 'wrong')).toMatchObject({
    code: 2,
    error: expect.stringContaining('401'),
  })
})
