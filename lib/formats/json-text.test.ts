import fc from 'fast-check'
import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { toPointer } from '@/lib/model/json'
import { removeFromJson, setInJson } from './json-edits'
import { canonicalDocument, locateInJson, parseJson } from './json-text'
import { applyEdits, TextLines } from './text-lines'

test.each([
  ['{\n  "a": 1,\n}', 3, 1, 'JSON does not allow a comma before "}".'],
  ['{\r\n  "a": 1\r\n  "b": 2}', 3, 3, 'A comma is missing before this.'],
  ["\uFEFF{'a': 1}", 1, 2, 'JSON strings take straight double quotes.'],
  ['// note\n{}', 1, 1, 'JSON does not allow comments.'],
  ['{"a": [1', 1, 9, 'A closing "]" is missing.'],
  ['{"a": True}', 1, 7, '"True" is not JSON. Names and strings take double quotes.'],
  [' \n', 1, 1, 'The text is empty.'],
  ['['.repeat(100_000), 1, 201, 'Nesting is limited to 200 levels.'],
  ['['.repeat(201) + ']'.repeat(201), 1, 201, 'Nesting is limited to 200 levels.'],
])('syntax error %#', (text, line, column, message) => {
  expect(parseJson(text).problem).toMatchObject({ message, range: { line, column } })
})

test('the canonical form sorts keys and keeps digits', () => {
  expect(canonicalDocument(parseJson('\uFEFF{ "b": [9007199254740993], "__proto__": 1.0 }'))).toBe(
    '{"__proto__":1,"b":[9007199254740993]}',
  )
})

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path]
  return [
    path,
    ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, Array.isArray(value) ? Number(key) : key])),
  ]
}

test('places agree with a syntax tree, and edits with the same change to the value', () => {
  const layouts = fc.constantFrom(0, 2, '\t')
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), layouts, (generated, indent) => {
    const text = JSON.stringify([generated], null, indent)
    for (const path of pathsIn(JSON.parse(text)).slice(1)) {
      const node = findNodeAtLocation(parseTree(text), path)
      const start = new TextLines(text).position((node.parent.type === 'property' ? node.parent : node).offset)
      expect(locateInJson(text, [toPointer(path)])[0]).toMatchObject(start)

      const expected = JSON.parse(text)
      const parent = path.slice(0, -1).reduce((value, key) => value[key], expected)
      parent[path.at(-1)] = { set: [1] }
      expect(JSON.parse(applyEdits(text, setInJson(text, toPointer(path), { set: [1] })))).toEqual(expected)
      if (Array.isArray(parent)) parent.splice(path.at(-1), 1)
      else Reflect.deleteProperty(parent, path.at(-1))
      expect(JSON.parse(applyEdits(text, removeFromJson(text, toPointer(path))))).toEqual(expected)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test.each([
  ['{"a": 1}', '/b', '{"a": 1, "b": 2}'],
  ['{\r\n\t"a": 1\r\n}', '/b', '{\r\n\t"a": 1,\r\n\t"b": 2\r\n}'],
  ['{}', '/b/-', '{"b": [2]}'],
  ['{"b": [ 1 ]}', '/b/-', '{"b": [ 1, 2 ]}'],
])('an addition to %j keeps its layout', (text, pointer, edited) => {
  expect(applyEdits(text, setInJson(text, pointer, 2))).toBe(edited)
})
