import fc from 'fast-check'
import { compareNumber } from 'lossless-json'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { changesBy, exported } from './asyncapi/testing/documents'
import { asyncApiDocument } from './asyncapi/write'
import { resourceFromYaml } from './catalog-files/resource-yaml'
import { writeCatalogFiles } from './catalog-files/write'
import { cloudEventExample } from './cloud-event-example'
import { PayloadTypes } from './generate/payload-types'
import { readFiles } from './read-files'
import { writeSnippets } from './snippets/write'
import { filesOf, imported } from './testing/catalogs'
import { parseAsyncApi } from './testing/official-parser'
import { writeManifests } from './xregistry/write'

const LONGEST = 9223372036854775807n
const ODD = 9007199254740993n
const FINE = '0.1234567890123456789012'

const read = (text) => parse(text, { intAsBigInt: true, version: '1.1' })

const catalogOf = (files, event = '') =>
  imported(
    filesOf({
      'catalog.yaml': `
- { kind: Broker, name: b, protocol: kafka, host: b, authentication: plain }
- { kind: Event, name: e, schema: s, ${event} }
- { kind: Channel, name: c, broker: b, events: [e] }`,
      ...files,
    }),
  )

function exportOf(catalog) {
  const [file] = exported(catalog)
  const { schemas, messages } = read(file.text).components
  expect(changesBy([file], catalog)).toEqual([])
  return { text: file.text.split('\nx-evseal:')[0], payload: schemas.s, example: messages.e.examples?.[0].payload }
}

/** The export, which the official parser has to accept. */
async function checkedExport(files, event?) {
  const catalog = catalogOf(files, event)
  expect((await parseAsyncApi(asyncApiDocument(catalog, 'Channel/c')!.document)).problems).toEqual([])
  return exportOf(catalog)
}

const object = (properties) => `{"type": "object", "properties": {${properties}}}`

describe('an AsyncAPI export', () => {
  test('keeps the numbers of constraints, annotations and the generated example', async () => {
    const { payload, example, text } = await checkedExport({
      's.json': object(`
        "id": {"const": ${ODD}},
        "near": {"const": ${ODD - 1n}},
        "count": {"type": "integer", "minimum": ${-LONGEST - 1n}, "maximum": ${LONGEST}, "default": ${LONGEST}},
        "name": {"type": "string", "maxLength": ${LONGEST}},
        "huge": {"enum": [${10n ** 23n}]},
        "rate": {"type": "number", "minimum": ${FINE}, "maximum": 1e400, "examples": [${FINE}]},
        "other": {"$ref": "other.json"}`),
      'other.json': `{"$schema": "http://json-schema.org/draft-04/schema#", "type": "integer", "maximum": ${LONGEST - 1n}, "exclusiveMaximum": true}`,
    })
    expect(payload.properties).toMatchObject({
      id: { enum: [ODD] },
      near: { enum: [ODD - 1n] },
      count: { minimum: -LONGEST - 1n, maximum: LONGEST, default: LONGEST },
      name: { maxLength: LONGEST },
      huge: { enum: [10n ** 23n] },
      other: { exclusiveMaximum: LONGEST - 1n },
    })
    expect(example).toMatchObject({ id: ODD, near: ODD - 1n, count: LONGEST, huge: 10n ** 23n })
    for (const line of [`minimum: ${FINE}`, 'maximum: 1.0e+400', `- ${FINE}`, `rate: ${FINE}`])
      expect(text).toContain(`${line}\n`)
  })

  test('keeps apart the members of an enum that round to one double', async () => {
    const { payload } = await checkedExport({ 's.json': object(`"id": {"enum": [${ODD}, ${ODD - 1n}, ${ODD}]}`) })
    expect(payload.properties.id).toEqual({ allOf: [{ anyOf: [{ const: ODD }, { const: ODD - 1n }] }] })
  })

  test('has an example that fits the exact bounds, or none', () => {
    const near = fc.tuple(fc.constantFrom(ODD, -ODD, LONGEST, 10n ** 30n), fc.bigInt(-5n, 5n))
    let examples = 0
    fc.assert(
      fc.property(near, fc.bigInt(0n, 5000n), fc.constantFrom(1n, 2n, 7n, ODD), ([base, offset], span, step) => {
        const [minimum, maximum] = [base + offset, base + offset + span]
        const text = `{"type": "integer", "minimum": ${minimum}, "maximum": ${maximum}, "multipleOf": ${step}}`
        const { payload, example } = exportOf(catalogOf({ 's.schema.json': text }))
        expect(payload).toEqual({ type: 'integer', minimum, maximum, multipleOf: step })
        if (example === undefined) return
        examples += 1
        expect([compareNumber(`${example}`, `${minimum}`), compareNumber(`${maximum}`, `${example}`)]).not.toContain(-1)
        if (typeof example === 'bigint') expect(example % step).toBe(0n)
      }),
      { seed: 1, numRuns: 150 },
    )
    expect(examples).toBeGreaterThan(30)
  })

  test("keeps Avro's defaults, also those of an imported type", async () => {
    const { payload, text } = await checkedExport({
      's.avsc': `{"type": "record", "name": "S", "fields": [
        {"name": "most", "type": "long", "default": ${LONGEST}},
        {"name": "micros", "type": "long", "default": 1700000000000000},
        {"name": "rate", "type": "double", "default": ${FINE}},
        {"name": "inner", "type": "Inner"}]}`,
      'inner.avsc': `{"type": "record", "name": "Inner", "fields": [
        {"name": "least", "type": {"type": "array", "items": "long"}, "default": [${-LONGEST - 1n}]}]}`,
    })
    const [most, micros, , inner] = payload.schema.fields
    expect([most.default, micros.default]).toEqual([LONGEST, 1700000000000000n])
    expect(inner.type.fields[0].default).toEqual([-LONGEST - 1n])
    expect(text).toContain(`default: ${FINE}\n`)
  })

  test('keeps the numbers of JSON Structure, and the defaults of Protobuf', async () => {
    const structure = await checkedExport({
      's.struct.json': `{"$schema": "https://json-structure.org/meta/validation/v0/#", "name": "S", "type": "object",
        "properties": {"id": {"type": "number", "maximum": ${LONGEST}, "default": ${ODD}}}}`,
    })
    expect(structure.payload.properties.id).toEqual({ type: 'number', maximum: LONGEST, default: ODD })
    const protobuf = await checkedExport({
      's.proto': `syntax = "proto2"; message S { optional int64 id = 1 [default = ${LONGEST}]; }`,
    })
    expect(protobuf.payload.properties.id.default).toBe(`${LONGEST}`)
  })

  test('keeps annotations', async () => {
    const currency = { type: 'string', title: 'C', description: '', default: 'EUR', examples: ['GBP'], readOnly: true }
    const { payload } = await checkedExport({
      's.json': {
        type: 'object',
        properties: {
          currency,
          old: { deprecated: true, default: null, example: 'a' },
          link: { default: { $ref: 'x' }, examples: [{ $ref: 'x' }, 'a'] },
          size: { oneOf: [{ const: 'S', title: 'Small' }, { const: 'L' }] },
        },
      },
    })
    expect(payload.properties).toEqual({
      currency,
      old: { deprecated: true, default: null, examples: ['a'] },
      link: { examples: ['a'] },
      size: { enum: ['S', 'L'], oneOf: [{ enum: ['S'], title: 'Small' }, { enum: ['L'] }] },
    })
  })

  test('keeps the annotations of a root that only refers to a recursive type', async () => {
    const node = { $ref: '#/definitions/Node' }
    const definitions = { Node: { type: 'object', properties: { next: node } } }
    const { payload } = await checkedExport({ 's.schema.json': { description: 'A list.', allOf: [node], definitions } })
    expect(payload.description).toBe('A list.')
  })

  test('holds no half of a surrogate pair', async () => {
    const half = { description: 'a\ud800 \\ud800 😀', pattern: '^[^\ud800-\udbff]*$', default: '\udc00' }
    const { payload } = await checkedExport({ 's.json': { type: 'object', properties: { half } } })
    expect(payload.properties.half).toEqual({ description: 'a\ufffd \\ud800 😀', pattern: '^[^\\ud800-\\udbff]*$' })
  })

  test("leaves out an event's example that was rounded", async () => {
    const files = { 's.json': object(`"id": {"const": ${ODD}}`) }
    const { example } = await checkedExport(files, `examples: [{ data: { id: ${ODD} } }]`)
    expect(example).toEqual({ id: ODD })
  })
})

describe('an import keeps the numbers of a schema', () => {
  const schema = object(`"id": {"const": ${ODD}, "minimum": -${LONGEST}}, "rate": {"multipleOf": ${FINE}}`)
  const asyncApi = (payload) =>
    `{"asyncapi": "3.0.0", "info": {"title": "a"}, "channels": {"c": {"messages": {"s": {"payload": ${payload}}}}}}`
  const manifest = `{"schemagroups": {"g": {"schemas": {"s": {"format": "JsonSchema/draft-07", "versions": {"1": {"schema": ${schema}}}}}}}}`
  const expectExact = (text) => {
    expect(text).toContain(FINE)
    expect(text).toMatch(new RegExp(`"const": ${ODD},\\s+"minimum": -${LONGEST}\\s*}`))
  }

  test.each([
    { 'a.json': asyncApi(schema) },
    { 'a.yaml': asyncApi(schema) },
    { 'a.yaml': asyncApi('{"$ref": "s.json"}'), 's.json': schema },
    { 'a.json': asyncApi('{"$ref": "s.yaml"}'), 's.yaml': `---\n${schema}` },
    { 'a.xreg.json': manifest },
    { 'a.xreg.yaml': manifest },
    { 'a.yaml': `kind: Schema\nname: s\nformat: json-schema\ntext: '${schema}'` },
  ])('and so do the exports: %#', (contents) => {
    const catalog = imported(filesOf(contents))
    expectExact(catalog.get('Schema', 's')!.text)
    expectExact(writeManifests(catalog)[0].text)
    expectExact([...writeCatalogFiles(catalog)].find(({ path }) => path.endsWith('.schema.json'))!.text)
    expect(changesBy(filesOf(contents), catalog)).toEqual([])
  })

  test("in each of YAML's spellings, and as a key", () => {
    const payload = `{ enum: [0x7FFFFFFFFFFFFFFF, +00${ODD}, ${FINE.slice(1)}, -${ODD}., 1E400], properties: { ${ODD}: {} } }`
    const { text } = imported(filesOf({ 'a.yaml': asyncApi(payload) })).get('Schema', 's')!
    expect(text.replace(/\s/g, '')).toBe(
      `{"enum":[${LONGEST},${ODD},${FINE},-${ODD}.0,1.0e+400],"properties":{"${ODD}":{}}}`,
    )
  })

  test('and sees a change in the last digit', () => {
    const [before, after] = [ODD, ODD - 1n].map((id) => filesOf({ 'a.yaml': asyncApi(`{ const: ${id} }`) }))
    expect(changesBy(after, imported(before)).map(({ resource }) => read(resource.text))).toEqual([{ const: ODD - 1n }])
  })
})

describe('outside a schema', () => {
  test.each([
    `kind: Event\nname: e\nexamples: [{ data: { id: ${ODD} } }]`,
    `asyncapi: 3.0.0\ninfo: { title: a }\nchannels: { c: { messages: { e: { examples: [{ payload: { id: ${ODD} } }] } } } }`,
  ])('a rounded number is reported: %#', (text) => {
    const { resources, findings } = readFiles(filesOf({ 'a.yaml': text }))
    const column = text.split('\n')[2].indexOf(`${ODD}`) + 1
    expect(findings).toMatchObject([{ rule: 'file/rounded-number', file: 'a.yaml', line: 3, column }])
    expect(resources.find(({ key }) => key === 'Event/e')!.resource.examples).toEqual([{ data: { id: 2 ** 53 } }])
  })

  test("a producer's setting keeps its digits", () => {
    const text = `kind: Service\nname: s\nproduces: [{ channel: c, config: { max.block.ms: ${LONGEST}, retries: 3 } }]`
    const { resources, findings } = readFiles(filesOf({ 'a.yaml': text }))
    expect(findings).toEqual([])
    expect(resources[0].resource.produces[0].config).toEqual({ 'max.block.ms': `${LONGEST}`, retries: 3 })
    expect(resourceFromYaml(text).resource).toEqual(resources[0].resource)
  })
})

test('snippets have the exact example, and generated types a number', () => {
  const catalog = catalogOf({ 's.json': object(`"id": {"const": ${ODD}}`) }, 'subject: "{id}"')
  const request = { event: catalog.get('Event', 'e'), channel: catalog.get('Channel', 'c'), side: 'produce' }
  const code = Object.fromEntries(
    writeSnippets(catalog, request).snippets.map(({ language, code }) => [language, code]),
  )
  for (const language of ['Java', 'Python']) {
    expect(code[language]).toContain(`"id": ${ODD}`)
    expect(code[language]).toMatch(new RegExp(`"ce_subject"[,:] "${ODD}"`))
  }
  expect(cloudEventExample(catalog, request.event).data).toEqual({ id: 2 ** 53 })
  const types = new PayloadTypes(catalog, (name) => name)
  types.of('s')
  expect(types.declarations()).toEqual([`export type s = {\n  id?: ${2 ** 53}\n}`])
})
