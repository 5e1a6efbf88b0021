import Ajv from 'ajv'
import avsc from 'avsc'
import { describe, expect, test } from 'vitest'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { corpusFiles, hasCorpora } from '@/lib/testing/corpora'
import { filesOf, imported, record, shopFiles } from '../testing/catalogs'
import { parseAsyncApi } from '../testing/official-parser'
import { Section } from './components'
import { addPayload } from './payloads'
import { asyncApiDocument } from './write'

/** Ajv, on the JSON Schema that a document would hold. */
function validatorOf(catalog, name) {
  const schemas = new Section('/components/schemas')
  const payload = addPayload(catalog, name, schemas)
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false })
  return ajv.compile({ allOf: [payload], components: { schemas: schemas.toJson() } })
}

/** Takes the schema named `tree` through the official parser. */
async function treeIn(files) {
  const channel = 'kind: Channel\nname: c\nmessages: [{ name: m, schema: tree }]'
  const catalog = imported(filesOf({ 'channel.yaml': channel, ...files }))
  const { document } = asyncApiDocument(catalog, 'Channel/c')!
  const { parsed, problems } = await parseAsyncApi(document)
  expect(problems).toEqual([])
  return { catalog, document, fields: parsed!.messages()[0].payload()!.properties()! }
}

test('Avro stays Avro, with its imports inside and only the defaults that Avro 1.9 takes', async () => {
  const tree = record('Tree', { leaf: 'Leaf', other: 'Leaf', children: { type: 'array', items: 'Tree' } })
  tree.fields.push(
    { name: 'late', type: ['null', 'int'], default: 1 },
    { name: 'early', type: ['int', 'null'], default: 1 },
  )
  const { document, fields } = await treeIn({ 'tree.avsc': tree, 'leaf.avsc': record('Leaf') })
  expect(Object.keys(fields.other.properties()!)).toEqual(['id'])
  const type = avsc.Type.forSchema(document.components.schemas.tree.schema)
  expect(type.fields.map((field) => field.defaultValue())).toEqual([undefined, undefined, undefined, undefined, 1])
})

test('JSON Schema of any draft becomes draft 7, with its references inside', async () => {
  const tree = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    properties: {
      leaf: { $ref: 'leaf.json', description: 'At the tip.' },
      pair: { prefixItems: [{ type: 'string' }], items: false },
      children: { type: 'array', items: { $ref: '#' } },
    },
  }
  const leaf = { $schema: tree.$schema, type: 'integer', exclusiveMinimum: 0 }
  const { catalog, fields } = await treeIn({ 'tree.json': tree, 'leaf.json': leaf })
  expect(fields.leaf.description()).toBe('At the tip.')
  const payloads = [
    { leaf: 1, pair: ['a'], children: [{ leaf: 2 }] },
    { children: [{ leaf: 0 }] },
    { pair: ['a', 'b'] },
  ]
  expect(payloads.map((payload) => validatorOf(catalog, 'tree')(payload))).toEqual([true, false, false])
})

test('JSON Structure becomes the JSON Schema of its wire form', async () => {
  const node = { $ref: '#/definitions/Node' }
  const properties = {
    size: { type: 'int64', altnames: { json: 'Size' } },
    height: { type: ['double', 'null'], unit: 'm', description: 'How tall.' },
    children: { type: 'set', items: { type: node } },
  }
  const tree = {
    $schema: 'https://json-structure.org/meta/validation/v0/#',
    $id: 'urn:tree',
    name: 'Tree',
    $root: node.$ref,
  }
  const { catalog, fields } = await treeIn({
    'tree.json': { ...tree, definitions: { Node: { type: 'object', properties, required: ['size'] } } },
  })
  expect(fields.height.description()).toBe('How tall. Unit: m.')
  const payloads = [{ Size: '1', height: null, children: [{ Size: '2' }] }, { Size: 1 }, { Size: '1', children: [{}] }]
  expect(payloads.map((payload) => validatorOf(catalog, 'tree')(payload))).toEqual([true, false, false])
})

test('Protobuf becomes the JSON Schema of its JSON form', async () => {
  const tree = `syntax = "proto3";
    import "google/protobuf/timestamp.proto";
    import "leaf.proto";
    message Tree {
      // How many.
      int32 leaf_count = 1;
      repeated Tree children = 2;
      map<string, Leaf> leaves = 3;
      google.protobuf.Timestamp planted = 4;
    }`
  const leaf = 'syntax = "proto3"; message Leaf { enum Colour { GREEN = 0; } Colour colour = 1; }'
  const { catalog, fields } = await treeIn({ 'tree.proto': tree, 'leaf.proto': leaf })
  expect(fields.leaf_count.description()).toBe('How many.')
  expect(fields.planted.format()).toBe('date-time')
  const payloads = [
    { children: [{ leaves: { a: { colour: 'GREEN' } } }] },
    { leaves: { a: { colour: 'RED' } } },
    { children: [{ leaf_count: true }] },
  ]
  expect(payloads.map((payload) => validatorOf(catalog, 'tree')(payload))).toEqual([true, false, false])
})

describe("a projection accepts the schema's own example, and refuses what is no object", () => {
  const check = (catalog, every) => {
    const schemas = catalog.all('Schema').filter(({ format }, index) => format !== 'avro' && index % every === 0)
    expect(schemas.length).toBeGreaterThan(5)
    for (const { name } of schemas) {
      const validate = validatorOf(catalog, name)
      expect([name, validate(inspectVersion(catalog, name)!.example()), validate(1)]).toEqual([name, true, false])
    }
  }
  test('in the shop', () => check(imported(shopFiles()), 1))
  test.skipIf(!hasCorpora)('in real manifests', () => check(imported(corpusFiles('xreg', '.xreg.json')), 5))
})
