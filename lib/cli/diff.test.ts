import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { run } from './diff'
import { UsageError } from './usage-error'

/** Compares the first two files. A `UsageError` is exit 2. */
async function diff(files, ...options) {
  const folder = mkdtempSync(join(tmpdir(), 'evseal-diff-'))
  const paths = Object.entries(files).map(([name, content]) => {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    if (content !== undefined)
      writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2))
    return path
  })
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true)
  try {
    const code = await run([...paths.slice(0, 2), ...options])
    return { code, output: write.mock.calls.join('').replaceAll(`${folder}/`, '') }
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return { code: 2, output: error.message.replaceAll(`${folder}/`, '') }
  } finally {
    write.mockRestore()
    rmSync(folder, { recursive: true })
  }
}

const record = (name, ...fields) => ({ type: 'record', name, fields })
const id = { name: 'order_id', type: 'string' }
const change = {
  'old.avsc': record('Order', id),
  'new.avsc': record('Order', id, { name: 'currency', type: 'string' }),
}

test('a break, with the field changes, both directions and the rollout order', async () => {
  expect(await diff(change)).toEqual({
    code: 1,
    output: `new.avsc:9:5  error  evolution/compatible
  The new field "currency" has no default, so the new schema cannot read events written with the old schema.
  For example: {"order_id": "A-1"}
  Fix: give it a default, or publish this on a new channel version.

Fields
  + "currency" (string, required) is added.

Backward: incompatible (the new schema reads old events)
Forward:  compatible (the old schema reads new events)
Rollout:  deploy producers first, then consumers

Fails BACKWARD: incompatible.
`,
  })
})

test('--json prints the result of compareSchemas', async () => {
  expect(await diff(change, '--level', 'forward', '--json')).toEqual({
    code: 0,
    output: '{"verdict":"compatible","safe":true,"findings":[]}\n',
  })
})

test.each([
  [{ ...change, 'old.avsc': undefined }, [], 'old.avsc: There is no such file.'],
  [{ ...change, 'new.avsc': '\n' }, [], 'new.avsc: The file is empty.'],
  [
    { ...change, 'old.avsc': '{\n"type": "record",}' },
    [],
    'old.avsc:2:18  error  schema/valid\n  JSON does not allow a comma before "}".',
  ],
  [{ 'a.txt': 'a', 'b.txt': 'b' }, [], 'b.txt does not show which format it is.'],
  [change, ['--level', 'some'], '--level takes BACKWARD,'],
  [change, ['third.avsc'], 'Name two schema files'],
])('unusable input %#', async (files, options, cause) => {
  expect(await diff(files, ...options)).toEqual({ code: 2, output: expect.stringContaining(cause) })
})

const PROTO = 'syntax = "proto3"; '
test.each([
  [
    'order.avsc',
    record('shop.Order', { name: 'total', type: 'Money' }),
    (type) => ({ 'types.avsc': record('shop.Money', { name: 'units', type }) }),
  ],
  [
    'shop/order.proto',
    `${PROTO}import "common/all.proto"; message Order { Money total = 1; }`,
    (type) => ({
      'common/all.proto': `${PROTO}import public "common/money.proto";`,
      'common/money.proto': `${PROTO}message Money { ${type} units = 1; }`,
    }),
  ],
  [
    'order.json',
    { type: 'object', properties: { total: { $ref: 'common/all.json#/$defs/money' } } },
    (type) => ({
      'common/all.json': { $defs: { money: { $ref: 'money.json' } } },
      'common/money.json': { type: 'object', properties: { units: { type: type.replace('double', 'number') } } },
    }),
  ],
  [
    'orders/order.avsc',
    record('shop.Order', { name: 'total', type: 'common.Money' }),
    (type) => ({ 'common/types/money.avsc': record('common.Money', { name: 'units', type }) }),
  ],
  [
    'events/order.json',
    { $id: 'https://example.com/schemas/order', type: 'object', properties: { total: { $ref: '/types/money' } } },
    (type) => ({
      'common/money.schema.json': { $id: 'https://example.com/types/money', properties: { units: { $ref: 'units' } } },
      'common/units.schema.json': { $id: 'https://example.com/types/units', type: type.replace('double', 'number') },
    }),
  ],
])('%s finds what it imports beside each version', async (name, schema, imported) => {
  const within = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]))
  const files = {
    [`old/${name}`]: schema,
    [`new/${name}`]: schema,
    ...within('old', imported('string')),
    ...within('new', imported('double')),
  }
  const { code, output } = await diff(files, '--json')
  expect({ code, ...JSON.parse(output) }).toMatchObject({
    code: 1,
    verdict: 'incompatible',
    findings: [{ field: 'total.units' }],
  })
})

test('two neighbours that define one name are not guessed between', async () => {
  const order = record('Order', { name: 'total', type: 'Money' })
  const files = { 'old.avsc': order, 'new.avsc': order, 'a.avsc': record('Money'), 'b.avsc': record('Money', id) }
  expect(await diff(files)).toEqual({
    code: 2,
    output: expect.stringContaining('Both a.avsc and b.avsc define "Money"'),
  })
})

test("a version never takes its imports from the other's folder", async () => {
  const order = record('Order', { name: 'total', type: 'Money' })
  const files = { 'order.avsc': order, 'next/order.avsc': order, 'next/money.avsc': record('Money') }
  expect(await diff(files)).toEqual({
    code: 2,
    output: expect.stringMatching(/^order.avsc.*\n.*"Money" is not defined/),
  })
})
