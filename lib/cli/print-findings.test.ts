import { expect, test } from 'vitest'
import { printFindings } from './print-findings'

const finding = { rule: 'evolution/compatible', severity: 'error', message: 'It breaks.' }

test('the place, the consequence, the proof, who is hurt, and the way out', () => {
  const affects = [{ service: 'invoicing', team: 'checkout' }, { service: 'audit' }]
  const located = {
    ...finding,
    file: 'a.avsc',
    line: 14,
    column: 5,
    witness: { value: { id: 'A-1' } },
    affects,
    fix: 'Give it a default.',
  }
  expect(printFindings([located, { ...finding, resource: 'Schema/orders' }]))
    .toBe(`a.avsc:14:5  error  evolution/compatible
  It breaks.
  For example: {"id": "A-1"}
  Affects: invoicing (checkout), audit
  Fix: give it a default.

Schema/orders  error  evolution/compatible
  It breaks.
`)
})

test("control characters in users' text are escaped", () => {
  expect(printFindings([{ ...finding, message: 'a\x1b[2J\nb' }])).toContain('a\\u001b[2J\\u000ab\n')
})

test('a long payload is cut down to the field concerned', () => {
  const value = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`f${n}`, n]))
  expect(printFindings([{ ...finding, field: 'f500', witness: { value } }])).toMatch(
    /For example: … "f500": 500, .{200,300} …\n/,
  )
})
