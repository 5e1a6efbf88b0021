import { expect, test } from 'vitest'
import { laidOut } from './lay-out'

test('a schema on one line is indented, with its digits, strings and order as they were', () => {
  expect(laidOut('{"b":"{x, y}","1":[9007199254740993]}')).toBe(
    '{\n  "b": "{x, y}",\n  "1": [\n    9007199254740993\n  ]\n}',
  )
})

test.each(['{ "a": 1,\n  "b": 2 }', 'message M { int32 a = 1; }', '"string"'])('%j stays as it is', (text) => {
  expect(laidOut(text)).toBe(text)
})
