import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Catalog } from './catalog'
import { editOf } from './edit'
import { keyOf } from './keys'

const schema = (name, text, references) => ({ kind: 'Schema', name, format: 'avro', text, references })
const after = (...steps) => steps.reduce((catalog, resources) => catalog.apply(resources.map(editOf)), Catalog.empty)
const numbers = (catalog, name) => catalog.versionsOf(name).map(({ version }) => version)

test('only changed text or references make a version', () => {
  const first = schema('a', '"int"')
  expect(numbers(after([first], [{ ...first, description: 'Counts.' }]), 'a')).toEqual([1])
  expect(numbers(after([first], [schema('a', '"long"')], [first]), 'a')).toEqual([1, 2, 3])
})

test('a schema that follows the latest gets a version with it, and one that is pinned does not', () => {
  const to = (version) => [{ name: 'A', schema: 'a', version }]
  const catalog = after(
    [
      schema('a', '1'),
      schema('follows', '1', to()),
      schema('pinned', '1', to(1)),
      schema('far', '1', [{ name: 'F', schema: 'follows' }]),
    ],
    [schema('a', '2')],
  )
  expect(['follows', 'pinned', 'far'].map((name) => numbers(catalog, name))).toEqual([[1, 2], [1], [1, 2]])
  expect(catalog.versionsOf('follows').map(({ references }) => references[0].version)).toEqual([1, 2])
})

test('schemas that follow each other get one version each', () => {
  const pair = (text) => schema('a', text, [{ name: 'B', schema: 'b' }])
  const catalog = after([pair('1'), schema('b', '1', [{ name: 'A', schema: 'a' }])], [pair('2')])
  expect([numbers(catalog, 'a'), numbers(catalog, 'b')]).toEqual([
    [1, 2],
    [1, 2],
  ])
})

test('a removed schema keeps its history, which an import cannot replace', () => {
  const removed = after([schema('a', '1')]).apply([{ key: 'Schema/a', resource: null }])
  expect([removed.get('Schema', 'a'), removed.lastKnown('Schema/a')?.text]).toEqual([undefined, '1'])
  const history = [{ version: 7, format: 'avro', text: 'forged', references: [] }]
  expect(
    removed
      .apply([{ ...editOf(schema('a', '2')), history }])
      .versionsOf('a')
      .map(({ text }) => text),
  ).toEqual(['1', '2'])
})

test('after any edits, each snapshot still agrees with a plain map, and with a copy of its contents', () => {
  const name = fc.integer({ min: 0, max: 40 }).map(String)
  const edit = fc
    .tuple(name, fc.option(name))
    .map(([own, owner]) => ({ key: `Team/${own}`, resource: owner && { kind: 'Team', name: own, owner } }))
  const property = fc.property(
    fc.array(fc.uniqueArray(edit, { selector: ({ key }) => key }), { maxLength: 12 }),
    (steps) => {
      const snapshots = [[Catalog.empty, new Map()]]
      for (const edits of steps) {
        const [catalog, plain] = snapshots.at(-1)
        snapshots.push([
          catalog.apply(edits),
          new Map([...plain, ...edits.map(({ key, resource }) => [key, resource])]),
        ])
      }
      for (const [original, plain] of snapshots) {
        const teams = [...plain.values()].filter(Boolean)
        for (const catalog of [original, Catalog.empty.including(original.contents())]) {
          expect(new Set(catalog.all('Team'))).toEqual(new Set(teams))
          const owned = teams.flatMap(({ owner }) =>
            catalog.dependentsOf(`Team/${owner}`).map((team) => `${owner} ${keyOf(team)}`),
          )
          expect(new Set(owned)).toEqual(new Set(teams.map((team) => `${team.owner} ${keyOf(team)}`)))
        }
      }
    },
  )
  fc.assert(property, { seed: 11, numRuns: 60 })
})

test('a new version never takes a number that is listed as deleted', () => {
  const schema = (text) => ({ kind: 'Schema', name: 'a', format: 'avro', text })
  const config = { kind: 'RegistryConfig', name: 'a', deletedVersions: [2], purgedVersions: [3] }
  const catalog = Catalog.of([schema('"int"'), config]).apply([{ key: 'Schema/a', resource: schema('"long"') }])
  expect(catalog.versionsOf('a').map(({ version }) => version)).toEqual([1, 4])
})
