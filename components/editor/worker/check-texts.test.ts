import { expect, test } from 'vitest'
import { laidOut } from '@/lib/formats/lay-out'
import { applyEdits } from '@/lib/formats/text-lines'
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

test('a schema that is stored on one line keeps its bytes until it is edited, and its findings follow the layout', () => {
  const record = (...fields) => JSON.stringify({ type: 'record', name: 'R', fields })
  const source = { format: 'avro', text: record({ name: 'a', type: 'int' }) } as const
  const stored = record({ name: 'a', type: 'int' }, { name: 'b', type: 'string' })
  const check = (text) =>
    checkTexts(
      { kind: 'Schema', stored, texts: { ...templateOf('Schema', blanks), text } },
      { source, history: [{ version: 1, source }], level: 'BACKWARD' },
    )
  const shown = laidOut(stored)
  const { resources, findings } = check(shown)
  expect(resources).toMatchObject([{ text: stored }])

  const edited = check(`${shown}\n`)
  expect(edited.resources).toMatchObject([{ text: `${shown}\n` }])
  const placeOf = ({ line, column, endLine, endColumn }) => [line, column, endLine, endColumn]
  expect(findings.map(placeOf)).toEqual(edited.findings.map(placeOf))
  expect(findings[0].line).toBeGreaterThan(1)
  expect(check(applyEdits(shown, findings[0].quickFixes[0].edits)).findings).toEqual([])
})
