import { readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { corpusFiles, corpusPath, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { inspectSchema } from '../inspect'
import { compare } from '../json-shapes/testing/changes'
import { manifestSchemas } from '../json-shapes/testing/manifests'

const read = (text) => inspectSchema({ format: 'json-structure', text })
const errorsOf = (text) => read(text).findings.filter(({ severity }) => severity === 'error')
const assets = (folder, suffix = '.json') => corpusFiles(`json-structure/${folder}`, suffix)
const folders = (folder) => readdirSync(corpusPath('json-structure', folder))
// The specification lets an object hold properties that it does not list, and one of its examples does.
const readOpen = (...path) =>
  inspectSchema({ format: 'json-structure', text: readCorpus('json-structure', ...path), writers: 'open' })
const withoutMetadata = (text) =>
  Object.fromEntries(Object.entries(JSON.parse(text)).filter(([key]) => !key.startsWith('_')))

describe.skipIf(!hasCorpora)('the public JSON Structure assets', () => {
  it('refuses the invalid schemas', () => {
    const files = assets('test-assets/schemas/invalid')
    expect(files).toHaveLength(26)
    for (const { path, text } of files) expect(errorsOf(text)[0]?.line, path).toBeGreaterThan(0)
  })

  it('accepts the valid ones, and warns of extensions that are not enabled', () => {
    const files = [...assets('test-assets/schemas/validation'), ...assets('test-assets/schemas/warnings')]
    expect(files).toHaveLength(40)
    for (const { path, text } of files) {
      const severities = read(text).findings.map(({ severity }) => severity)
      expect(severities, path).toEqual(path.includes('without-uses') ? ['warning'] : [])
      expect(read(text).example(), path).toBeDefined()
    }
  })

  it('accepts the samples and their examples', () => {
    const examples = folders('samples/core').flatMap((name) => {
      const schema = readOpen('samples/core', name, 'schema.struct.json')

      expect(
        schema.findings.filter(({ severity }) => severity === 'error'),
        name,
      ).toEqual([])
      expect(schema.example(), name).toBeDefined()
      const files = assets(`samples/core/${name}`).filter(({ path }) => path.startsWith('example'))
      return files.map(({ text }) => schema.validate(JSON.parse(text)))
    })
    expect(examples).toEqual(Array(34).fill([]))
  })

  it('rejects the invalid instances, even where writers are open', () => {
    const rejected = (kind, schemaPath, unwrap) =>
      folders(`test-assets/instances/${kind}`).flatMap((name) => {
        const schema = readOpen(schemaPath(name))
        return assets(`test-assets/instances/${kind}/${name}`).map(
          ({ text }) => schema.validate(unwrap(withoutMetadata(text))).length > 0,
        )
      })
    expect(
      rejected(
        'invalid',
        (name) => `samples/core/${name}/schema.struct.json`,
        (instance) => instance,
      ),
    ).toEqual(Array(20).fill(true))
    expect(
      rejected(
        'validation',
        (name) => `test-assets/schemas/validation/${name}.struct.json`,
        (instance) => instance.value ?? instance,
      ),
    ).toEqual(Array(28).fill(true))
  })
})

function rootType(schema) {
  return (schema.$root ?? '#')
    .split('/')
    .slice(1)
    .reduce((node, step) => node[step], schema)
}

function editing(matches, change) {
  return (root) => {
    const [name, property] =
      Object.entries(root.properties).find(([key, each]) => matches(each, root.required?.includes(key))) ?? []
    if (name !== undefined) change(property, name, root)
    return name !== undefined
  }
}

const always = (change) => (root) => change(root) !== false
const retype = (from, type) =>
  editing(
    (property) => property.type === from && !property.enum && !('minimum' in property) && !('maximum' in property),
    (property) => (property.type = type),
  )

// Each edit, with its outcome backward and forward.
const EDITS = [
  [
    'adds an optional field',
    always((root) => void (root.properties.added = { type: 'string' })),
    'safe',
    'safe unless closed',
  ],
  [
    'adds a required field',
    always((root) =>
      Object.assign(root, {
        properties: { ...root.properties, added: { type: 'uuid' } },
        required: [...(root.required ?? []), 'added'],
      }),
    ),
    'incompatible',
    'safe unless closed',
  ],
  [
    'makes a field optional',
    editing(
      (_, isRequired) => isRequired,
      (_, name, root) => (root.required = root.required.filter((other) => other !== name)),
    ),
    'safe',
    'incompatible',
  ],
  ['makes a field nullable', retype('string', ['string', 'null']), 'safe', 'incompatible'],
  ['widens int32 to double', retype('int32', 'double'), 'safe', 'incompatible'],
  ['moves int32 to int64', retype('int32', 'int64'), 'incompatible', 'incompatible'],
  ['widens datetime to string', retype('datetime', 'string'), 'safe', 'incompatible'],
  [
    'adds a value',
    editing(
      (property) => property.type === 'string' && property.enum && !property.pattern,
      (property) => property.enum.push('added'),
    ),
    'safe',
    'incompatible',
  ],
  [
    'raises a maximum',
    editing(
      (property) => typeof property.maximum === 'number' && !property.enum,
      (property) => property.maximum++,
    ),
    'safe',
    'incompatible',
  ],
  [
    'drops a pattern',
    editing(
      (property) => property.pattern && !property.enum,
      (property) => delete property.pattern,
    ),
    'safe',
    'incompatible',
  ],
  [
    'changes a unit',
    editing(
      (property) => property.unit,
      (property) => (property.unit = 'furlong'),
    ),
    'misread',
    'misread',
  ],
]

describe.skipIf(!hasCorpora)('the JSON Structure schemas of the real manifests', () => {
  const schemas = manifestSchemas('JsonStructure')

  it('are all usable, with fields and a full, valid example', () => {
    expect(schemas).toHaveLength(443)
    for (const { name, schema } of schemas) {
      const parsed = read(JSON.stringify(schema))
      const example = parsed.example()
      expect(errorsOf(JSON.stringify(schema)), name).toEqual([])
      expect(parsed.validate(example), name).toEqual([])
      expect(Object.keys(example), name).toEqual(
        parsed.fields.filter(({ depth }) => depth === 0).map(({ path }) => path),
      )
    }
  })

  it.each(EDITS)('get exact verdicts on an edit that %s', (_, edit, ...outcomes) => {
    let edited = 0
    for (const { name, schema } of schemas) {
      const next = structuredClone(schema)
      if (!edit(rootType(next))) continue
      edited++
      const found = ['BACKWARD', 'FORWARD'].map((level) => {
        const { verdict, safe } = compare('json-structure', schema, next, { level })
        return verdict === 'compatible' ? (safe ? 'safe' : 'misread') : verdict
      })
      const whenOpen = rootType(schema).additionalProperties === false ? 'incompatible' : 'safe'
      expect(found, name).toEqual(outcomes.map((outcome) => (outcome === 'safe unless closed' ? whenOpen : outcome)))
    }
    expect(edited).toBeGreaterThan(20)
  })
})
