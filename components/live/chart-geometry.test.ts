import { expect, test } from 'vitest'
import { ceilingOf, runsOf } from './chart-geometry'

test('a line breaks at an unknown value, and where samples are missing', () => {
  const points = [
    [0, 1],
    [1, 2],
    [2, null],
    [3, 0],
    [4, 3],
    [10, 4],
  ].map(([minute, value]) => [new Date(minute! * 60_000).toISOString(), value])
  expect(runsOf(points, 60).map((run) => run.map(([, value]) => value))).toEqual([[1, 2], [0, 3], [4]])
})

test('the top of a chart is a round figure that holds its highest point', () => {
  expect([0, 3, 10, 11, 850, 12_345].map(ceilingOf)).toEqual([2, 4, 10, 20, 1000, 20_000])
})
