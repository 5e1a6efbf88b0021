import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { effectiveEdits } from '@/lib/model/edit'
import { countByKind } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'
import { readFiles, referencedPaths } from './read-files'
import { filesOf, imported, record } from './testing/catalogs'

const read = (contents, options?) => readFiles(filesOf(contents), options)
const TEAM = 'kind: Team\nname: checkout\n'

const ORDERS = {
  'sales/orders.yaml': readFileSync(new URL('testing/orders-catalog.yaml', import.meta.url), 'utf8'),
  'sales/order-created.avsc': record('OrderCreated', { order_id: 'string', tenant_id: 'string' }),
}

test('reads many resources from a file, and the schema that one names', () => {
  const { resources, findings } = read(ORDERS)
  expect(findings).toEqual([])
  expect(countByKind(resources.map(({ resource }) => resource))).toMatchObject({
    Team: 1,
    Domain: 1,
    Broker: 1,
    Schema: 1,
    Event: 1,
    Channel: 2,
    Service: 2,
  })
  const schema = resources.find(({ key }) => key === 'Schema/orders.v1-value')!
  expect(schema.resource).toMatchObject({ format: 'avro', text: expect.stringContaining('OrderCreated') })
  expect(schema.locate('/compatibility', 'resource')).toMatchObject({ file: 'sales/orders.yaml', line: 20, column: 16 })
  expect(schema.locate('/fields/1', 'schema-text')).toMatchObject({ file: 'sales/order-created.avsc', line: 9 })
})

test.each(['\r\n', '\r'])('a byte order mark, %j at line ends and backslashes in paths change nothing', (end) => {
  const windows = filesOf(ORDERS).map(({ path, text }) => ({
    path: `.\\${path.replace('/', '\\')}`,
    text: `\uFEFF${path.endsWith('yaml') ? text.replaceAll('\n', end) : text}`,
  }))
  expect(effectiveEdits(imported(filesOf(ORDERS)), [...readFiles(windows).resources])).toEqual([])
  expect(readFiles(windows).resources).toHaveLength(9)
})

test('a JSON file holds one resource or a list, and `owner` fills in', () => {
  const domains = [
    { kind: 'Domain', name: 'a' },
    { kind: 'Domain', name: 'b', owner: 'own' },
  ]
  const { resources } = read({ 'a.json': domains, 'b.json': { kind: 'Team', name: 't' } }, { owner: 'given' })
  expect(resources.map(({ resource }) => resource.owner)).toEqual(['given', 'own', undefined])
})

describe('a bad file is reported with its place, and the others load', () => {
  const laughs = [
    'a: &a [x, x, x, x, x, x, x, x, x]',
    ...[...'bcdefgh'].map((key, index) => `${key}: &${key} [${Array(9).fill(`*${'abcdefg'[index]}`)}]`),
  ]
  test.each(
    [
      ['bad.yaml', '', 'file/unreadable', 1, 'empty'],
      ['bad.yaml', '# nothing\n', 'file/unreadable', 1, 'only comments'],
      ['bad.yaml', 'kind: Team\nname: a\nname: b\n', 'file/unreadable', 3, 'unique'],
      ['bad.yaml', 'kind: Team\n\tname: a\n', 'file/unreadable', 2, 'Tabs'],
      ['bad.yaml', '```yaml\nkind: Team\n```\n', 'file/unreadable', 1, 'code fence'],
      ['bad.yaml', 'kind:\u00A0Team\nname: a\n', 'file/unreadable', 1, 'no-break space'],
      ['bad.yaml', 'k\0i\0n\0d\0', 'file/unreadable', 1, 'UTF-8'],
      ['bad.yaml', '['.repeat(20_000), 'file/unreadable', 1, 'nested'],
      ['bad.yaml', 'kind: Team\nname: &a [*a]', 'file/unreadable', 1, 'nested'],
      ['bad.yaml', laughs.join('\n'), 'file/unreadable', 1, 'alias'],
      ['bad.yaml', `# ${'é'.repeat(LIMITS.fileSize / 2)}`, 'file/unreadable', 1, '10 MiB'],
      ['bad.xreg.json', '{\n"endpoints": {},\n}', 'file/unreadable', 3, 'comma'],
      ['bad.xreg.json', '[]', 'file/unreadable', 1, 'JSON object'],
      ['bad.avsc', '{\n"type": record}', 'file/unreadable', 2, 'not valid JSON'],
      ['bad.yaml', 'info: {}\nasyncapi: 1.2.0\n', 'file/unsupported', 2, 'AsyncAPI'],
      ['bad.json', '{"asyncapi": "2.6.0"}', 'asyncapi/invalid', 1, 'info.title'],
      ['bad.yaml', 'kind: Chanel\nname: a\n', 'file/invalid-resource', 1, 'Did you mean Channel?'],
      ['bad.yaml', 'name: a\nKind: Team\n', 'file/invalid-resource', 2, 'Did you mean "kind"?'],
      ['bad.yaml', 'name: a\nowner: b\nretention: 7d\n', 'file/invalid-resource', 1, 'no kind'],
      ['bad.json', '{"name": "a", "owner": "b"}', 'file/invalid-resource', 1, 'no kind'],
      ['bad.yaml', 'kind: Domain\n', 'file/invalid-resource', 1, 'name is missing'],
      ['bad.yaml', 'kind: Channel\nname: a\nretension: 7d\n', 'file/invalid-resource', 3, 'Did you mean "retention"?'],
      [
        'bad.yaml',
        'kind: Channel\nname: a\nevents:\n  - event: e\n    adress: x\n',
        'file/invalid-resource',
        5,
        '"address"',
      ],
      ['bad.yaml', 'kind: Channel\nname: a\nkey: {order_id}\n', 'file/invalid-resource', 3, 'put it in quotes'],
      ['bad.yaml', 'kind: Channel\nname: a\nordering: perkey\n', 'file/invalid-resource', 3, 'Did you mean per-key?'],
      ['bad.yaml', 'kind: Channel\nname: a\nretention: a week\n', 'file/invalid-resource', 3, 'Write a duration'],
      [
        'bad.yaml',
        'kind: Schema\nname: a\nfile: ../../etc/a.avsc\n',
        'file/invalid-resource',
        3,
        'not among the given files',
      ],
      ['bad.yaml', 'kind: Schema\nname: a\n', 'file/invalid-resource', 1, 'a file or a text'],
      ['bad.yaml', 'kind: Schema\nname: a\ntext: hello\n', 'file/invalid-resource', 3, 'format'],
      ['twice.yaml', `\n${TEAM}`, 'file/duplicate', 3, 'good.yaml, on line 2'],
    ].map(([file, text, rule, line, words]) => ({ file, text, rule, line, words })),
  )('$file: $words', ({ file, text, rule, line, words }) => {
    const { resources, findings } = read({ 'good.yaml': TEAM, [file]: text })
    expect(resources.map(({ key }) => key)).toEqual(['Team/checkout'])
    expect(findings).toMatchObject([{ rule, severity: 'error', file, line }])
    expect(`${findings[0].message} ${findings[0].fix}`).toContain(words)
  })
})

test.each([
  ['README.md', `Write:\n\n${TEAM}`],
  ['LICENSE', 'Apache License'],
  ['.gitkeep', ''],
  ['package.json', { name: 'a', version: '1.0.0', description: 'A.', type: 'module', scripts: {} }],
  ['deploy.yaml', 'apiVersion: v1\nkind: Service\nmetadata: { name: a }\n'],
  ['ci.yml', 'name: CI\non: push\njobs: {}\n'],
  ['unused.properties', 'acks=1'],
])('%s is skipped', (file, content) => {
  expect(read({ [file]: content })).toMatchObject({
    resources: [],
    findings: [{ rule: 'file/skipped', severity: 'info', file }],
  })
})

test('the schema of a broken catalog file is not imported under another name', () => {
  const { resources } = read({ 'a.yaml': 'kind: Schema\nname: a\nfile: b.avsc\nname: c\n', 'b.avsc': record('B') })
  expect(resources).toEqual([])
})

test('a place in an inline schema is a line of the catalog file', () => {
  const text = 'kind: Schema\nname: a\ntext: |\n  {"type": "record", "name": "A",\n   "fields": []}\n'
  expect(read({ 'a.yaml': text }).resources[0].locate('/fields', 'schema-text')).toEqual({
    file: 'a.yaml',
    line: 5,
    column: 4,
  })
})

test('history comes before the current text', () => {
  const files = filesOf({
    'a.yaml': 'kind: Schema\nname: a\nfile: v3.avsc\nhistory: [old/v1.avsc, { file: old/v2.avsc, version: 5 }]',
    'old/v1.avsc': record('One'),
    'old/v2.avsc': record('Two'),
    'v3.avsc': record('Three'),
  })
  const catalog = imported(files)
  expect(catalog.all('Schema')).toHaveLength(1)
  expect(catalog.versionsOf('a').map(({ version, text }) => [version, JSON.parse(text).name])).toEqual([
    [1, 'One'],
    [5, 'Two'],
    [6, 'Three'],
  ])
  expect(referencedPaths({ ...files[0], path: '../in/a.yaml' })).toEqual([
    '../in/v3.avsc',
    '../in/old/v1.avsc',
    '../in/old/v2.avsc',
  ])
})

describe('schema files', () => {
  const referencesIn = (contents) =>
    Object.fromEntries(
      imported(filesOf(contents))
        .all('Schema')
        .map(({ name, references }) => [name, references]),
    )

  test('Avro finds a type by its full name', () => {
    const [order, money] = [record('Order', { total: ['null', 'Money'] }), record('Money')].map((type) => ({
      ...type,
      namespace: 'shop',
    }))
    expect(referencesIn({ 'order.avsc': order, 'shared/money.avsc': money })).toEqual({
      order: [{ name: 'shop.Money', schema: 'shop.Money' }],
      'shop.Money': undefined,
    })
  })

  test('Protobuf finds an import below any folder, and not in a comment', () => {
    const order =
      'syntax = "proto3";\n// import "other.proto";\nimport "common/money.proto";\nimport "google/protobuf/any.proto";'
    const contents = {
      'a.yaml': 'kind: Schema\nname: money\nfile: api/common/money.proto',
      'api/shop/order.proto': order,
      'api/common/money.proto': 'message Money {}',
      'api/shop/other.proto': 'message Other {}',
    }
    expect(referencesIn(contents)).toEqual({
      order: [{ name: 'common/money.proto', schema: 'money' }],
      money: undefined,
      other: undefined,
    })
  })

  test('JSON Schema finds a $ref by path or by $id', () => {
    const properties = { a: { $ref: '../a.json#/definitions/x' }, b: { $ref: 'urn:shop:b' } }
    const contents = {
      'in/order.schema.json': { properties },
      'a.json': { type: 'object' },
      'b.json': { $id: 'urn:shop:b', type: 'string' },
    }
    expect(referencesIn(contents).order).toEqual([
      { name: '../a.json', schema: 'a.json' },
      { name: 'urn:shop:b', schema: 'urn:shop:b' },
    ])
  })

  test('namesakes are told apart, and a published schema keeps its tags', () => {
    const published = Catalog.of([{ kind: 'Schema', name: 'a', format: 'avro', text: '"int"', tags: { id: ['pii'] } }])
    const { resources } = read({ 'x/a.avsc': record('A'), 'y/a.avsc': record('B') }, { published })
    expect(resources.map(({ resource }) => [resource.name, resource.tags])).toEqual([
      ['a', { id: ['pii'] }],
      ['a.avsc', undefined],
    ])
  })
})

describe('configFile', () => {
  const properties = [
    '! A comment \\',
    '  acks = 1 ',
    'retries:3',
    'enable.idempotence TRUE',
    'client.id=caf\\u00e9\\',
    '    -bar',
    'linger.ms=5',
    'odd\\:key=1',
    'sasl.jaas.config=Module required \\',
    '  password="hunter2";',
    'ssl.key.password=hunter2',
    'basic.auth.user.info=me:hunter2',
    'schema.registry.url=https://me:hunter2@registry.example.com',
    'key.serializer=Strings',
    'sasl.oauthbearer.token.endpoint.url=https://login.example.com',
  ]
  const { resources, findings } = read({
    'a.yaml':
      'kind: Service\nname: a\nproduces:\n  - channel: c\n    configFile: p.properties\n    config: { linger.ms: 9, api.secret: hunter2 }',
    'p.properties': properties.join('\r\n'),
  })

  test('is merged under `config`, without credentials', () => {
    const config = {
      acks: 1,
      retries: 3,
      'enable.idempotence': true,
      'client.id': 'café-bar',
      'linger.ms': 9,
      'odd:key': 1,
      'key.serializer': 'Strings',
      'sasl.oauthbearer.token.endpoint.url': 'https://login.example.com',
    }
    expect(resources[0].resource.produces).toEqual([{ channel: 'c', config }])
    expect(findings.map(({ rule, line }) => `${rule} ${line}`)).toEqual(
      [9, 11, 12, 13, 6].map((line) => `file/credential ${line}`),
    )
    expect(JSON.stringify(findings)).not.toContain('hunter2')
  })

  test('a setting is located where it is written, or should be', () => {
    const at = (setting) => resources[0].locate(`/produces/0/config/${setting}`, 'resource')
    expect(at('acks')).toEqual({ file: 'p.properties', line: 2, column: 3 })
    expect(at('linger.ms')).toMatchObject({ file: 'a.yaml', line: 6 })
    expect(at('delivery.timeout.ms')).toMatchObject({ file: 'p.properties' })
  })
})
