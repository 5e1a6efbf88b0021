import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compatibilityCases, corpusFiles, hasCorpora } from '@/lib/testing/corpora'
import { compareSchemas } from '../compare'
import { inspectSchema } from '../inspect'
import { applyEdits } from '../text-lines'
import { avscRead } from './testing/avsc-oracle'
import { schemaPairs } from './testing/random-schemas'

const compare = (pair) => compareSchemas({ ...pair, format: 'avro' })
const inspect = (text) => inspectSchema({ format: 'avro', text })
const holds = (property) => fc.assert(fc.property(schemaPairs, property), { seed: 3, numRuns: 300 })

describe('random schemas', () => {
  test('avsc reads every witness of a compatible pair, and refuses every witness of a break', () => {
    const verdicts = { compatible: 0, incompatible: 0 }
    holds((pair) => {
      const { verdict, findings } = compare(pair)
      const example = inspect(pair.old).example()
      if (example === undefined) return
      verdicts[verdict]++
      for (const payload of [example, ...findings.flatMap(({ witness }) => (witness ? [witness.value] : []))]) {
        expect(inspect(pair.old).validate(payload)).toEqual([])
        expect(avscRead(pair.new, pair.old, payload) === 'refused').toBe(verdict === 'incompatible')
      }
      for (const { rule, witness } of findings) if (rule === 'evolution/compatible') expect(witness).toBeDefined()
    })
    expect(Math.min(verdicts.compatible, verdicts.incompatible)).toBeGreaterThan(60)
  })

  test('a schema is safe against itself, and against itself with its fields reordered', () => {
    const reversed = (text) =>
      JSON.stringify(JSON.parse(text), (key, value) => (key === 'fields' ? value.toReversed() : value))
    holds(({ old }) => {
      expect(compare({ old, new: reversed(old), level: 'FULL' })).toEqual({
        verdict: 'compatible',
        safe: true,
        findings: [],
      })
    })
  })

  test('moving a type into a reference changes no verdict', () => {
    holds((pair) => {
      const holder = JSON.stringify({ type: 'array', items: 'R' })
      const referring = compare({
        old: holder,
        new: holder,
        oldReferences: { R: pair.old },
        newReferences: { R: pair.new },
      })
      const { verdict, safe } = compare(pair)
      expect(referring).toMatchObject({ verdict, safe })
    })
  })

  test('a quick fix leaves a valid schema without that finding', () => {
    holds((pair) => {
      for (const { message, quickFixes = [] } of compare(pair).findings) {
        for (const { edits } of quickFixes) {
          const after = compare({ old: pair.old, new: applyEdits(pair.new, edits) }).findings
          expect(after.filter(({ rule, severity }) => rule === 'schema/valid' && severity === 'error')).toEqual([])
          expect(after.map((finding) => finding.message)).not.toContain(message)
        }
      }
    })
  })
})

describe.skipIf(!hasCorpora)('the public cases', () => {
  const cases = compatibilityCases('avro')

  test("each gets Avro Java's verdict", () => {
    const wrong = cases.filter(
      (pair) =>
        typeof pair.avroJava === 'boolean' && compare(pair).verdict !== (pair.avroJava ? 'compatible' : 'incompatible'),
    )
    expect(wrong.map(({ id }) => id)).toEqual([])
    expect(cases).toHaveLength(202)
  })

  test('the one that Avro Java cannot parse does not pass', () => {
    const invalid = cases.filter(({ disputeKind }) => disputeKind === 'invalid-schema').map(compare)
    expect(invalid).toMatchObject([{ verdict: 'unknown', safe: false, findings: [{ rule: 'schema/valid' }] }])
  })

  test('avsc confirms each witness', () => {
    const unproved = []
    for (const pair of cases) {
      for (const [reader, writer, level] of [
        [pair.new, pair.old, 'BACKWARD'],
        [pair.old, pair.new, 'FORWARD'],
      ]) {
        // avsc has no empty unions.
        if ([reader, writer].includes('[]') || pair.disputeKind === 'invalid-schema') continue
        for (const { rule, witness } of compare({ ...pair, level }).findings) {
          if (rule !== 'evolution/compatible') continue
          if (witness) expect(avscRead(reader, writer, witness.value), pair.id).toBe('refused')
          else unproved.push(inspect(writer).example())
        }
      }
    }
    // A list that can never end has no payload at all.
    expect(new Set(unproved)).toEqual(new Set([undefined]))
  })

  test('the real schemas of the manifests are valid, safe against themselves, and have valid examples', () => {
    const texts = corpusFiles('xreg', '.xreg.json')
      .flatMap(({ text }) => Object.values(JSON.parse(text).schemagroups ?? {}))
      .flatMap(({ schemas }) => Object.values(schemas))
      .flatMap(({ versions }) => Object.values(versions))
      .filter(({ format }) => /^avro/i.test(format))
      .map(({ schema }) => JSON.stringify(schema))
    expect(texts).toHaveLength(242)
    for (const text of texts) {
      expect(compare({ old: text, new: text, level: 'FULL' }).safe).toBe(true)
      expect(avscRead(text, text, inspect(text).example())).not.toBe('refused')
    }
  })
})
