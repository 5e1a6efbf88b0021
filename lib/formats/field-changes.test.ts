import { expect, test } from 'vitest'
import { describeFieldChange } from './describe-field-change'
import { diffFields } from './field-changes'

/** Each field is `path:type`, or that with more facts. */
function fields(...written) {
  return written.map((entry) => {
    const [text, facts] = [entry].flat()
    const [path, type = 'string'] = text.split(':')
    const segments = path.split('.')
    return {
      path,
      name: segments.at(-1),
      depth: segments.length - 1,
      type,
      required: false,
      nullable: false,
      tags: [],
      pointer: '',
      ...facts,
    }
  })
}

test.each([
  [['a', 'b'], ['b', 'a'], []],
  [['a'], ['a', ['n:int', { required: true }]], ['"n" (int, required) is added.']],
  [['a', 'b:B', 'b.c'], ['a'], ['"b" (B) is removed.', '"b.c" (string) is removed.']],
  [
    ['a', 'fax', 'z'],
    ['n:int', 'a', 'phone', 'z'],
    ['"n" (int, optional) is added.', '"fax" is renamed to "phone".'],
  ],
  [['userId', 'z:int'], ['z:int', 'user_id'], ['"userId" is renamed to "user_id".']],
  [['email', 'z:int'], ['z:int', 'email_address'], ['"email" is renamed to "email_address".']],
  [
    ['fax', 'z'],
    ['z', 'note'],
    ['"note" (string, optional) is added.', '"fax" (string) is removed.'],
  ],
  [['a:int'], [['b:long', { aliases: ['a'] }]], ['"a" is renamed to "b" and changes type from int to long.']],
  [[['a', { number: 1 }]], [['b', { number: 2 }]], ['"b" (string, optional) is added.', '"a" (string) is removed.']],
  [
    ['a:A', 'a.x', 'a.y'],
    ['b:A', 'b.x', 'b.y:int'],
    ['"a" is renamed to "b".', '"b.y" changes type from string to int.'],
  ],
  [
    [['a', { tags: ['pii'], symbols: ['X'] }]],
    [['a', { default: null, nullable: true, symbols: ['X', 'Y'] }]],
    ['"a" may now be null, has the new default null, gains the value Y and loses the tag pii.'],
  ],
])('%j to %j', (old, next, sentences) => {
  expect(diffFields(fields(...old), fields(...next)).map(describeFieldChange)).toEqual(sentences)
})

test('20,000 fields that are all renamed pair off', () => {
  const many = (prefix) => fields(...Array.from({ length: 20_000 }, (_, n) => `${prefix}${n}`))
  expect(diffFields(many('a'), many('b')).filter(({ kind }) => kind === 'renamed')).toHaveLength(20_000)
})
