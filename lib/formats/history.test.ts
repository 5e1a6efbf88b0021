import { expect, test } from 'vitest'
import { compareSchemas } from './compare'
import { compareWithHistory } from './history'

const avro = (...fields) => ({ format: 'avro', text: JSON.stringify({ type: 'record', name: 'R', fields }, null, 2) })
const proto = (body) => ({ format: 'protobuf', text: `syntax = "proto3"; message R { ${body} }` })
const id = { name: 'id', type: 'string' }
const optional = (name, type = 'string') => ({ name, type: ['null', type], default: null })

function judge(sources, level, more = {}) {
  const history = sources.slice(0, -1).map((source, index) => ({ version: index + 1, source }))
  return compareWithHistory({ source: sources.at(-1), history, level, ...more })
}
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule)

const inTwoSteps = [
  avro(id),
  avro(id),
  avro(id, optional('note')),
  avro(id, { name: 'note', type: ['null', 'string'] }),
]

test('a break in two compatible steps counts only where the level or a consumer says so', () => {
  expect(judge(inTwoSteps, 'BACKWARD')).toEqual({
    verdict: 'compatible',
    safe: true,
    findings: [],
    rollout: 'any-order',
    versions: [
      { version: 1, binding: false, backward: 'incompatible', forward: 'compatible' },
      { version: 2, binding: false, backward: 'incompatible', forward: 'compatible' },
      { version: 3, binding: true, backward: 'compatible', forward: 'compatible' },
    ],
  })
  expect(judge(inTwoSteps, 'BACKWARD', { inUse: [1] })).toMatchObject({
    verdict: 'incompatible',
    rollout: 'producers-first',
  })
  expect(judge(inTwoSteps, 'FORWARD_TRANSITIVE').safe).toBe(true)
  expect(judge(inTwoSteps, 'BACKWARD', { bindingOnly: true }).versions).toEqual([
    { version: 3, binding: true, backward: 'compatible', forward: 'unknown' },
  ])
})

test('the same break against several versions is one finding', () => {
  expect(judge(inTwoSteps, 'FULL_TRANSITIVE').findings.map(({ message }) => message)).toEqual([
    'The new field "note" has no default, so version 4 cannot read events written with version 2. The same holds for version 1.',
  ])
})

test('a removal and an addition are a rename only in one version', () => {
  const [before, after] = [avro(id, optional('fax')), avro(id, optional('phone'))]
  expect(judge([before, avro(id), after], 'FULL_TRANSITIVE').safe).toBe(true)
  const aliased = avro(id, { ...optional('phone'), aliases: ['fax'] })
  expect(rulesOf(judge([before, aliased, after], 'BACKWARD_TRANSITIVE'))).toEqual(['evolution/meaning'])
})

test('a name or number that comes back as something else fails at every level', () => {
  const returning = judge([avro(id, optional('code')), avro(id), avro(id, optional('code', 'int'))], 'BACKWARD')
  expect(returning).toMatchObject({ verdict: 'compatible', safe: false })
  expect(returning.findings).toMatchObject([
    { rule: 'evolution/meaning', field: 'code', witness: { value: { code: { string: 'code' } } } },
  ])
  expect(judge([avro(id, optional('code')), avro(id), avro(id, optional('code'))], 'BACKWARD').safe).toBe(true)
  expect(rulesOf(judge([proto('string fax = 1;'), proto(''), proto('string city = 1;')], 'FORWARD'))).toEqual([
    'evolution/meaning',
  ])
})

test('a change of format is a break, and NONE requires nothing', () => {
  expect(judge([avro(id), proto('string id = 1;')], 'BACKWARD')).toMatchObject({
    verdict: 'incompatible',
    rollout: 'none',
    findings: [{ rule: 'evolution/compatible', witness: { value: { id: 'A-1' } } }],
  })
  expect(judge([avro(id), proto('')], 'NONE')).toMatchObject({ safe: true, findings: [] })
})

test('invalid text never passes, but a small flaw in an old version does not stop the comparison', () => {
  const [broken, flawed] = [{ format: 'avro', text: '{' }, avro({ ...id, default: 1 })]
  for (const sources of [[broken], [avro(id), broken], [broken, avro(id)], [avro(id), flawed]]) {
    expect(judge(sources, 'FULL')).toMatchObject({
      verdict: 'unknown',
      safe: false,
      findings: [{ rule: 'schema/valid' }],
    })
  }
  expect(judge([flawed, avro(id)], 'FULL')).toMatchObject({ safe: true, findings: [] })
})

test('compareSchemas refuses a level that it does not know', () => {
  expect(() => compareSchemas({ format: 'avro', old: '"int"', new: '"string"', level: 'backwards' })).toThrow(
    /level must be one of/,
  )
})
