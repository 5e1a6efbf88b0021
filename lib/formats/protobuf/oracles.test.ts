import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compatibilityCases, hasCorpora } from '@/lib/testing/corpora'
import { compareSchemas } from '../compare'
import { inspectSchema } from '../inspect'
import { applyEdits } from '../text-lines'
import { bufCompile, bufCompileEach, goesWrong, transmit } from './testing/buf-oracle'
import { schemaPairs } from './testing/random-schemas'

const compare = (pair) => compareSchemas({ ...pair, format: 'protobuf' })
const inspect = (text) => inspectSchema({ format: 'protobuf', text })
const errorsOf = (pair) => compare(pair).findings.filter(({ severity }) => severity === 'error')

describe.each(['proto2', 'proto3'])('random %s schemas', (syntax) => {
  const pairs = fc.sample(schemaPairs(syntax), { seed: 5, numRuns: 400 })

  test('protobuf-es confirms each witness, and loses nothing of a payload where the change is safe', () => {
    const compiled = bufCompileEach(pairs.flatMap((pair) => [pair.old, pair.new]))
    let safeCount = 0
    for (const [n, pair] of pairs.entries()) {
      const [writer, reader] = compiled.slice(2 * n)
      const errors = errorsOf(pair)
      for (const { field, message, witness } of errors) {
        // A type that no field holds is its own payload.
        if (/(^|\.)Kind$/.test(field)) continue
        const [from, to] = field.startsWith('Event.Part')
          ? [writer.nestedMessages[0], reader.nestedMessages[0]]
          : [writer, reader]
        const outcome = transmit(to, from, witness.value)
        expect(goesWrong(outcome), `${message}\n${JSON.stringify(witness)}\n${pair.old}\n${pair.new}`).toBe(true)
      }
      const example = inspect(pair.old).example()
      expect(inspect(pair.old).validate(example)).toEqual([])
      const outcome = transmit(reader, writer, example)
      if (errors.length > 0) continue
      safeCount++
      expect(outcome, `${pair.old}\n${pair.new}`).not.toBe('refused')
      for (const [path, value] of outcome.received) {
        if (outcome.sent.has(path) && value !== 'a message' && outcome.sent.get(path) !== 'a message')
          expect(value.replace(' unlisted', '')).toBe(outcome.sent.get(path))
      }
    }
    expect(safeCount).toBeGreaterThan(80)
    expect(safeCount).toBeLessThan(320)
  })

  test('a schema is safe against itself with its fields reordered and its types renamed', () => {
    for (const { old } of pairs) {
      const refactored = old
        .replace(/(?<=Event {\n)((?!oneof).*;\n)+/, (fields) =>
          fields
            .split(/(?<=\n)/)
            .reverse()
            .join(''),
        )
        .replaceAll('Part', 'Piece')
      expect(compare({ old, new: refactored, level: 'FULL' })).toEqual({
        verdict: 'compatible',
        safe: true,
        findings: [],
      })
    }
  })

  test('a quick fix leaves a valid schema without that finding', () => {
    for (const pair of pairs) {
      for (const { message, quickFixes = [] } of compare(pair).findings) {
        for (const { edits } of quickFixes) {
          const after = compare({ old: pair.old, new: applyEdits(pair.new, edits) }).findings
          expect(after.filter(({ rule }) => rule === 'schema/valid')).toEqual([])
          expect(after.map((finding) => finding.message)).not.toContain(message)
        }
      }
    }
  })
})

describe.skipIf(!hasCorpora)('the public cases', () => {
  const cases = compatibilityCases('protobuf')
  const withId = (...ids) => ids.map((id) => cases.find((pair) => pair.id.endsWith(id)))
  const messagesOf = (text, references?) => {
    const registry = bufCompile({ ...references, 'main.proto': text })
    return { registry, messages: [...registry].filter(({ kind, file }) => kind === 'message' && file.name === 'main') }
  }
  const ONLY_WARNED = /is renamed to|nothing keeps its number|no longer reserves|^The method/

  const invalid = ['545ff18b', '44b2f015']
  // Their sources check one rule each, and another field breaks.
  const breaksElsewhere = ['b2683fb1']
  // Its source accepts a plain field joining a oneof, as buf does not. The last test shows the value that is lost.
  const losesZero = cases.filter(({ name }) => name.endsWith('compatible_alter_to_oneof')).map(({ id }) => id)
  // A string becomes repeated, or a reserved number is taken.
  const readsAll = ['71f7fab7', 'd8d5c326']

  test("each gets its source's verdict, but for those that only warn and those listed", () => {
    const listed = withId(...invalid, ...breaksElsewhere, ...losesZero, ...readsAll)
    let warned = 0
    for (const pair of cases.filter((pair) => !listed.includes(pair))) {
      const { verdict, findings } = compare(pair)
      const onlyWarns = findings.length > 0 && findings.every(({ message }) => ONLY_WARNED.test(message))
      if (onlyWarns && !pair.sourceVerdict) warned++
      expect(verdict, pair.id).toBe(pair.sourceVerdict || onlyWarns ? 'compatible' : 'incompatible')
    }
    expect([cases.length, warned]).toEqual([159, 34])
  })

  test('those that buf cannot compile do not pass', () => {
    for (const pair of withId(...invalid)) {
      expect(pair.bufError).toBeDefined()
      expect(errorsOf(pair)[0].rule).toBe('schema/valid')
    }
  })

  test('where the source refuses and evseal does not, protobuf-es reads all that the writer sets', () => {
    for (const pair of withId(...readsAll)) {
      expect(compare(pair).verdict).toBe('compatible')
      const [old, next] = [messagesOf(pair.old), messagesOf(pair.new)]
      for (const writer of old.messages) {
        const payload = Object.fromEntries(writer.fields.map(({ name, scalar }) => [name, scalar === 9 ? 'a' : 1]))
        expect(goesWrong(transmit(next.registry.getMessage(writer.typeName), writer, payload)), pair.id).toBe(false)
      }
    }
  })

  test('every break has a witness that a message of the writer accepts, and that its reader gets wrong', () => {
    const broken = cases.filter((pair) => !pair.bufError && compare(pair).verdict === 'incompatible')
    expect(broken).toEqual(expect.arrayContaining(withId(...breaksElsewhere, ...losesZero)))
    const unconfirmed = []
    for (const pair of broken) {
      const [old, next] = [messagesOf(pair.old, pair.oldReferences), messagesOf(pair.new, pair.newReferences)]
      const [writers, readers] = pair.level === 'FORWARD' ? [next, old] : [old, next]
      const breaks = errorsOf({ ...pair, level: pair.level.replace('FULL', 'BACKWARD') }).filter(
        ({ rule }) => rule === 'evolution/compatible',
      )
      const confirms =
        ({ witness }) =>
        (writer) => {
          const reader = readers.registry.getMessage(writer.typeName)
          try {
            const outcome = transmit(reader ?? writer, writer, witness.value, {
              writer: writers.registry,
              reader: readers.registry,
            })
            const position = (message) => message.file.messages.indexOf(message)
            const isAsForetold =
              isDeepStrictEqual(outcome.json, witness.read) && !isDeepStrictEqual(witness.read, witness.value)
            return !reader || position(reader) !== position(writer) || goesWrong(outcome) || isAsForetold
          } catch {
            return false
          }
        }
      for (const finding of breaks) if (!writers.messages.some(confirms(finding))) unconfirmed.push(finding.witness)
    }
    // This file has only an enum, and no message to send it in.
    expect(unconfirmed).toEqual([{ value: 'ACTIVE', read: 1 }])
  })
})
