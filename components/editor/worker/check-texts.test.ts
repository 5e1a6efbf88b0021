import { expect, test } from 'vitest'
import { KINDS } from '@/lib/model/keys'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import { templateOf } from '../templates'
import { checkTexts } from './check-texts'

const blanks = { format: 'avro', owner: 'R&D: core', deadline: '2030-01-01' } as const

test.each(KINDS)('the template of a %s is valid, also with its comments taken in', (kind) => {
  const texts = templateOf(kind, blanks)
  const uncommented = texts.yaml.replace(/^# ( *(- |\w[\w.]*:))/gm, '$1')
  for (const yaml of [texts.yaml, uncommented]) {
    expect(checkTexts({ kind, texts: { ...texts, yaml } })).toMatchObject({ resources: [{ kind }], findings: [] })
  }
})

test.each(FORMAT_NAMES)('the template of a schema in %s is valid', (format) => {
  const history = { source: { format, text: '' }, history: [], level: 'BACKWARD' } as const
  const { findings, schema } = checkTexts(
    { kind: 'Schema', texts: templateOf('Schema', { ...blanks, format }) },
    history,
  )
  expect(findings).toEqual([])
  expect(schema!.fields.map(({ path }) => path)).toEqual(['id', 'happened_at'])
})

test.each([
  ['kind: Team\nname: orders', 1, /kind cannot be changed/],
  ['kind: Domain\nname: sales', 2, /name cannot be changed/],
])('refuses %j in place of the domain orders', (yaml, line, message) => {
  const { resources, findings } = checkTexts({ kind: 'Domain', name: 'orders', texts: { yaml } })
  expect(resources).toBeUndefined()
  expect(findings).toMatchObject([{ line, message: expect.stringMatching(message), document: 'yaml' }])
})

test('a flaw that the published version has too does not block, and a new one does', () => {
  const flawed = (name: string) => ({ name, type: 'int', default: 'none' })
  const record = (...fields: object[]) => JSON.stringify({ type: 'record', name: 'R', fields })
  const source = { format: 'avro', text: record(flawed('a')) } as const
  const texts = { ...templateOf('Schema', blanks), text: record(flawed('a'), flawed('b')) }
  const { findings } = checkTexts(
    { kind: 'Schema', texts },
    { source, history: [{ version: 1, source }], level: 'NONE' },
  )
  expect(findings.map(({ severity, status }) => [severity, status])).toEqual([
    ['warning', 'baseline'],
    ['error', undefined],
  ])
})

test('an unchanged text is not blamed for a break that is published already', () => {
  const [first, second] = ['"int"', '"string"'].map((text) => ({ format: 'avro' as const, text }))
  const history = [first, second].map((source, index) => ({ version: index + 1, source }))
  const rulesFor = (text: string) =>
    checkTexts(
      { kind: 'Schema', texts: { ...templateOf('Schema', blanks), text } },
      { source: second, history, level: 'BACKWARD_TRANSITIVE' },
    ).findings.map(({ rule }) => rule)
  expect(rulesFor('"string"')).toEqual([])
  expect(rulesFor('{ "type": "string" }')).toEqual(['evolution/compatible'])
})
