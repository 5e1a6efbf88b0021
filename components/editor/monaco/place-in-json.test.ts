import { expect, test } from 'vitest'
import { placeInJson } from './place-in-json'

test.each([
  ['{ "ty', 'key', true],
  ['{ "doc": "a: {b}, \\"c\\"", ', 'key', false],
  ['{ "type": ["null", "str', 'value', true],
  ['{ "fields": [{ "name": "a", "type": { "type": "long" }, "d', 'key', true],
  ['{ "doc": "A long', undefined, true],
  ['{ "required": ["str', undefined, true],
  ['{ "properties": { "ty', undefined, true],
  ['{ "properties": { "properties": { "ty', 'key', true],
  ['{ "properties": { "name": { "type": ', 'value', false],
])('%s', (before, position, isQuoted) => {
  expect(placeInJson(before)).toEqual({ position, isQuoted })
})
