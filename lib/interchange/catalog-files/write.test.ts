import Ajv from 'ajv'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { keyOf } from '@/lib/model/keys'
import { name } from '@/lib/model/kinds/common'
import { imported, shopFiles } from '../testing/catalogs'
import { catalogFileJsonSchema } from './json-schema'
import { writeCatalogFiles } from './write'

const contentsOf = (catalog: Catalog) =>
  new Map(
    [...catalog.resources()].map((resource) => [
      keyOf(resource),
      [resource, resource.kind === 'Schema' && catalog.versionsOf(resource.name)],
    ]),
  )

test('the shop reads back as the same catalog, with the versions that an import brought about', () => {
  const shop = imported(shopFiles())
  const money = shop.get('Schema', 'com.example.shop.products.Money')!
  const catalog = shop.apply([editOf({ ...money, text: `${money.text}// More.\r\n` })], '2026-03-01T09:00:00.000Z')
  expect(catalog.versionsOf('shop.prices-value')).toHaveLength(2)
  const files = [...writeCatalogFiles(catalog)]
  expect(contentsOf(imported(files))).toEqual(contentsOf(catalog))
  expect([...writeCatalogFiles(imported(files))]).toEqual(files)
})

test('any names get safe, distinct paths, and any text reads back', () => {
  const pieces = [
    'a',
    'A',
    '.',
    '..',
    '/',
    '\\',
    ' ',
    '\n',
    '\r',
    '\t',
    '#',
    ': ',
    '-',
    '---',
    '"',
    'con',
    'é',
    'e\u0301',
    'ß',
    'ss',
    '~2',
    '😀',
    'null',
    '1',
    '<<',
    '\u0085',
    '\u2028',
    '\uFEFF',
    '\0',
    '.v1',
    '__proto__',
  ]
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''))
  const names = fc.uniqueArray(
    fc.oneof(text, fc.constant('😀'.repeat(127))).filter((candidate) => name.safeParse(candidate).success),
    { maxLength: 8 },
  )
  fc.assert(
    fc.property(names, text, (chosen, words) => {
      const catalog = Catalog.of(
        chosen.flatMap((name) => [
          { kind: 'Schema', name, description: words, format: 'json-schema', text: words, tags: { [name]: ['pii'] } },
          { kind: 'Event', name, schema: name, alternateSchemas: [name], examples: [{ data: { [words]: [words] } }] },
        ]),
      )
      const files = [...writeCatalogFiles(catalog)]
      for (const { path } of files) {
        expect(path).toMatch(/^(events|schemas)\/(?!con\.|\.)[^<>:"/\\|?*]+$/i)
        expect(Buffer.byteLength(path)).toBeLessThan(255)
      }
      expect(new Set(files.map(({ path }) => path.normalize().toUpperCase())).size).toBe(files.length)
      expect(contentsOf(imported(files))).toEqual(contentsOf(catalog))
    }),
    { seed: 3, numRuns: 400 },
  )
})

test('the JSON Schema for editors accepts the shop, and refuses a slip', () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(catalogFileJsonSchema())
  const documents = shopFiles()
    .filter(({ path }) => path.endsWith('.yaml'))
    .flatMap(({ text }) => parseAllDocuments(text).map((document) => document.toJS()))
  expect(documents.filter((document) => !validate(document))).toEqual([])
  expect(validate(documents)).toBe(true)
  for (const slip of [{ kind: 'Team' }, { kind: 'Tema', name: 'a' }, { kind: 'Channel', name: 'a', retension: '7d' }]) {
    expect(validate(slip)).toBe(false)
  }
})

test.each([[[2, 7]], [[4]], [[1, 2]]])('the versions %j keep their numbers and metadata', (numbers) => {
  const registered = numbers.map((version) => ({
    version,
    format: 'avro',
    text: `"int"${' '.repeat(version)}`,
    references: [],
    metadata: { properties: { at: `${version}` } },
  }))
  const { text, metadata } = registered.at(-1)
  const catalog = Catalog.empty.apply([
    { key: 'Schema/a', resource: { kind: 'Schema', name: 'a', format: 'avro', text, metadata }, registered },
  ])
  expect(contentsOf(imported([...writeCatalogFiles(catalog)]))).toEqual(contentsOf(catalog))
})
