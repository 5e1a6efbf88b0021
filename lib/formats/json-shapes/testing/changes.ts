import { expect } from 'vitest'
import { compareSchemas } from '../../compare'
import { inspectSchema } from '../../inspect'

export const range = (count) => Array.from({ length: count }, (_, index) => index)
export const object = (properties, required = [], rest = {}) => ({ type: 'object', properties, required, ...rest })

/** Compares two schemas given as values, and checks every witness against both of them. */
export function compare(format, old, next, options = {}) {
  const texts = { old: JSON.stringify(old, null, 2), new: JSON.stringify(next, null, 2) }
  const result = compareSchemas({ format, draft: '2020-12', ...texts, ...options })
  const sides = [
    { text: texts.old, references: options.oldReferences },
    { text: texts.new, references: options.newReferences },
  ]
  const [writer, reader] = options.level === 'FORWARD' ? sides.toReversed() : sides
  const source = { format, draft: options.draft ?? '2020-12' }
  const writes = inspectSchema({ ...source, ...writer, writers: options.writers })
  const reads = inspectSchema({ ...source, ...reader, writers: 'open' })
  for (const { rule, witness } of result.findings.filter(({ rule }) => /compatible|meaning/.test(rule))) {
    expect(writes.validate(witness.value)).toEqual([])
    if (rule === 'evolution/compatible') expect(reads.validate(witness.value)).not.toEqual([])
  }
  return { ...result, texts }
}

/** Each finding in a few words, such as `compatible total`, so that a test can name the exact set. */
export const gist = ({ findings }) => findings.map(({ rule, field }) => `${rule.split('/')[1]} ${field ?? ''}`.trim())

export function applyEdits(text, edits) {
  return edits
    .toSorted((a, b) => b.offset - a.offset)
    .reduce((edited, edit) => edited.slice(0, edit.offset) + edit.text + edited.slice(edit.offset + edit.length), text)
}

/** The titles of a change's quick fixes, each of which has to make the change safe. */
export function workingFixes(format, old, next, options = {}) {
  const { findings, texts } = compare(format, old, next, options)
  return findings
    .flatMap(({ quickFixes }) => quickFixes ?? [])
    .map(({ title, edits }) => {
      expect(compare(format, old, JSON.parse(applyEdits(texts.new, edits)), options).safe).toBe(true)
      return title
    })
}
