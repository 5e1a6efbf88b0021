import { expect, test } from 'vitest'
import { mergeResource } from './rebase'

const base = { retention: '7d', events: ['a'], replication: { factor: 3, minInSync: 1 }, text: 'one\ntwo\nthree\nfour' }
const merge = (proposed, published, resolutions = {}) =>
  mergeResource(
    'Channel/x',
    { base, proposed: proposed && { ...base, ...proposed }, published: published && { ...base, ...published } },
    new Map(Object.entries(resolutions)),
  )

test('changes to different keys, entries and lines all survive', () => {
  const proposed = {
    replication: { factor: 5, minInSync: 1 },
    events: ['z', 'a'],
    text: 'ONE\ntwo\nthree\nfour',
    retention: undefined,
  }
  const published = { replication: { factor: 3, minInSync: 2 }, events: ['a', 'b'], text: 'one\ntwo\nthree\nFOUR' }
  expect(merge(proposed, published)).toEqual({
    conflicts: [],
    merged: { replication: { factor: 5, minInSync: 2 }, events: ['z', 'a', 'b'], text: 'ONE\ntwo\nthree\nFOUR' },
  })
})

test('two values for one key are a conflict, which a resolution settles', () => {
  const sides = [{ retention: '1d' }, { retention: '30d' }]
  const { conflicts } = merge(...sides)
  expect(conflicts).toMatchObject([
    { pointer: '/retention', base: '7d', proposed: '1d', published: '30d', canKeepBoth: false },
  ])
  expect(merge(...sides, { [conflicts[0].id]: 'published' }).merged.retention).toBe('30d')
})

test('two additions at one place can both be kept', () => {
  const sides = [{ events: ['a', 'mine'] }, { events: ['a', 'theirs'] }]
  expect(merge(...sides, { [merge(...sides).conflicts[0].id]: 'both' }).merged.events).toEqual(['a', 'theirs', 'mine'])
})

test('editing what was removed, or removing what was edited, is a conflict', () => {
  expect(merge({ retention: '1d' }, undefined).conflicts).toMatchObject([{ pointer: '', published: '' }])
  expect(merge(undefined, { retention: '1d' }).conflicts).toMatchObject([{ pointer: '', proposed: '' }])
})
