import { describe, expect, it } from 'vitest'
import { compatibilityCases, hasCorpora } from '@/lib/testing/corpora'
import { compareSchemas } from '../compare'
import { inspectSchema } from '../inspect'
import { manifestSchemas } from '../json-shapes/testing/manifests'
import { ajvFor } from './testing/ajv-oracle'

describe.skipIf(!hasCorpora)('the public JSON Schema cases', () => {
  const cases = compatibilityCases('json-schema').map((pair) => ({
    ...pair,
    ...compareSchemas({ ...pair, writers: 'open' }),
  }))
  const audited = cases.filter(({ truth }) => truth !== 'unaudited')

  it('passes no break', () => {
    expect(audited.filter(({ truth, verdict }) => truth === 'incompatible' && verdict === 'compatible')).toEqual([])
  })

  it('gives the corpus its verdict on at least 99% of the audited cases', () => {
    expect([audited.filter(({ truth, verdict }) => truth === verdict).length, audited.length]).toEqual([1194, 1206])
  })

  it('leaves undecided only meaningless recursion and numbers that no double holds', () => {
    const unknown = cases.filter(({ verdict }) => verdict === 'unknown')
    expect(unknown).toHaveLength(7)
    for (const { findings } of unknown) expect(findings[0].message).toMatch(/refers to itself|round to one double/)
  })

  it('has every witness confirmed by Ajv', () => {
    for (const pair of cases.filter(({ verdict }) => verdict === 'incompatible')) {
      const [old, next] = [ajvFor(pair.old, pair.draft), ajvFor(pair.new, pair.draft)]
      for (const { witness } of pair.findings.filter(({ rule }) => rule === 'evolution/compatible')) {
        const [inOld, inNew] = [old(witness.value), next(witness.value)]
        const isBreak = { BACKWARD: inOld && !inNew, FORWARD: inNew && !inOld, FULL: inOld !== inNew }[pair.level]
        expect(isBreak, pair.id).toBe(true)
      }
    }
  })

  // These sources hold that ".+" is any string that is not empty. In ECMAScript, a dot matches no line break.
  it('refutes the other cases with a string of line breaks', () => {
    const refuted = audited.filter(({ truth, verdict }) => truth === 'compatible' && verdict === 'incompatible')
    expect(refuted).toHaveLength(11)
    for (const { old, new: next, draft } of refuted)
      expect(ajvFor(old, draft)('\n\n')).not.toBe(ajvFor(next, draft)('\n\n'))
  })

  it('finds each readable schema compatible with itself', () => {
    for (const { old, draft, verdict, id } of cases) {
      if (verdict !== 'unknown')
        expect(compareSchemas({ format: 'json-schema', old, new: old, draft }).verdict, id).toBe('compatible')
    }
  })

  it('reads the JSON Schemas of the real manifests', () => {
    const schemas = manifestSchemas('JsonSchema')
    expect(schemas).toHaveLength(2)
    for (const { schema } of schemas) {
      const text = JSON.stringify(schema)
      const parsed = inspectSchema({ format: 'json-schema', text })
      expect(parsed.fields.map(({ name }) => name)).toEqual(Object.keys(schema.properties))
      expect(ajvFor(text)(parsed.example())).toBe(true)
    }
  })
})
