import { beforeAll, describe, expect, test } from 'vitest'
import { checkOffline } from '@/lib/interchange/check-offline'
import { corpusFiles, hasCorpora, readCorpus } from '@/lib/testing/corpora'

describe.skipIf(!hasCorpora)('on the real manifests', () => {
  let findings, listed
  beforeAll(() => {
    findings = checkOffline({ files: corpusFiles('xreg', '.xreg.json') }, new Date()).findings
    const { files } = JSON.parse(readCorpus('xreg', 'expected.json'))
    listed = (kind) =>
      Object.entries(files).flatMap(([file, { violations = {} }]) =>
        (violations[kind] ?? []).map((violation) => ({ file, ...violation })),
      )
  })
  const under = (id) => findings.filter(({ rule }) => rule === id)

  test.each([
    ['describe/field', 'fieldDescriptionMissing', 74],
    ['describe/schema', 'schemaDescriptionMissing', 24],
    ['structure/nullability', 'nullabilityMismatch', 384],
    ['structure/ref-in-type', 'bareRef', 0],
    ['structure/no-composition', 'anyOf', 0],
    ['structure/unique-id', 'duplicateSchemaId', 0],
  ])('%s finds each listed place, and no other', (id, kind, count) => {
    const places = (found) => found.map(({ file, pointer }) => `${file}#${pointer}`).sort()
    expect(places(under(id))).toEqual(places(listed(kind)))
    expect(under(id)).toHaveLength(count)
  })

  test('template/field finds each listed variable at its first template, and no other', () => {
    const found = under('template/field').map(({ file, field, pointer }) => `${file} ${field} ${pointer}`)
    expect(found.sort()).toEqual(
      listed('templateVariableNotField')
        .map(({ file, variable, pointer }) => `${file} ${variable} ${pointer}`)
        .sort(),
    )
  })
})
