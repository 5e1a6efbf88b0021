import { expect, test } from 'vitest'
import { imported, shopFiles } from '../testing/catalogs'
import { resourceFromYaml, resourceToYaml } from './resource-yaml'

test('writes keys in one order, whatever order they come in', () => {
  const yaml = resourceToYaml({
    tags: { b: ['pii'], a: ['security'] },
    text: '"int"',
    format: 'avro',
    description: 'One.\nTwo.',
    name: 'a',
    kind: 'Schema',
  })
  expect(yaml).toBe(
    'kind: Schema\nname: a\ndescription: |-\n  One.\n  Two.\nformat: avro\ntags:\n  a: [security]\n  b: [pii]\n',
  )
})

test('reads back each resource of the shop', () => {
  for (const resource of imported(shopFiles()).resources()) {
    expect(resourceFromYaml(resourceToYaml(resource), { schemaText: resource.text })).toMatchObject({
      resource,
      findings: [],
    })
  }
})

test.each([
  [
    'kind: Domain\nname: a\nownr: b',
    { rule: 'file/invalid-resource', line: 3, column: 1, endColumn: 5, fix: 'Did you mean "owner"?' },
  ],
  ['kind: Domain\nname: a\n---\nkind: Domain\nname: b', { rule: 'file/invalid-resource', line: 4 }],
  ['kind: Domain\nname: [a', { rule: 'file/unreadable', line: 2 }],
  ['', { rule: 'file/unreadable', line: 1 }],
])('marks the mistake in %j', (text, finding) => {
  const { resource, findings } = resourceFromYaml(text)
  expect(resource).toBeUndefined()
  expect(findings).toMatchObject([finding])
})

test('locates a pointer, or the nearest part of it, and drops credentials', () => {
  const { resource, locate } = resourceFromYaml(
    'kind: Service\nname: a\nproduces:\n  - channel: c\n    config:\n      acks: 1\n      ssl.key.password: x',
  )
  expect(resource!.produces[0].config).toEqual({ acks: 1 })
  expect(locate('/produces/0/config/acks')).toEqual({ line: 6, column: 13, endLine: 6, endColumn: 14 })
  expect(locate('/produces/0/config/retries')).toMatchObject({ line: 5, column: 5 })
})
