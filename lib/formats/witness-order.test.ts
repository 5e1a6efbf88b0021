import { expect, test } from 'vitest'
import { compareSchemas } from './compare'

const record = (name, last) => ({ type: 'record', name, fields: [{ name: 'id', type: 'string' }, last] })
const order = (field) => JSON.stringify(record('Order', { name: 'line', type: ['null', record('Line', field)] }))
const shown = (old, next) =>
  JSON.stringify(compareSchemas({ format: 'avro', old: order(old), new: order(next) }).findings[0].witness)

test('a witness of harm leads with the member that differs, at every level', () => {
  expect(shown({ name: 'n', type: 'int' }, { name: 'n', type: 'float' })).toBe(
    '{"value":{"line":{"Line":{"n":16777217,"id":"A-1"}},"id":"A-1"},' +
      '"read":{"line":{"Line":{"n":16777216,"id":"A-1"}},"id":"A-1"}}',
  )
})

test('a renamed member leads under each of its names', () => {
  const count = (name) => ({ name, type: 'int', default: 0 })
  expect(shown(count('qty'), count('quantity'))).toMatch(/"Line":\{"qty":.*"Line":\{"quantity":0,/)
})
