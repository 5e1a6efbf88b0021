import { expect, test } from 'vitest'
import { yamlHelp } from './yaml-help'

/** The word is between the bars. */
function helpAt(marked: string) {
  const [before, word, after] = marked.split('|')
  const { keys, ...rest } = yamlHelp({ text: before + word + after, start: before.length, end: (before + word).length })
  return { ...rest, keys: keys.filter(({ isPresent }) => !isPresent).map(({ name }) => name) }
}

test.each([
  ['kind: Domain\nname: a\n|o|\ndescription: b', { keys: ['owner'], values: [] }],
  ['kind: Channel\nreplication:\n  factor: 3\n  ||\nname: a', { keys: ['minInSync'] }],
  ['kind: Channel\nreplication: { factor: 3, |m| }', { keys: ['minInSync'], values: [] }],
  ['kind: Channel\r\nreplication:\r\n  ||\r\nname: a', { keys: ['factor', 'minInSync'] }],
  ['kind: Channel\nordering: |pe|', { keys: [], values: ['none', 'per-key', 'strict'] }],
  ['kind: Broker\ntls: ||\nname: a', { values: ['true', 'false'] }],
  ['kind: Schema\ntags:\n  constructor: [pii, ||]', { keys: [], values: ['pii', 'compliance', 'security'] }],
  ['kind: Channel\nevents: [a, ||]', { keys: [], names: 'Event' }],
  ['kind: Service\nconsumes:\n  - channel: a\n  - channel: |sh|', { names: 'Channel' }],
  ['kind: Service\nconsumes:\n  - channel: a\n    lagAlert:\n      notify: ||', { names: 'Team' }],
  ['kind: Service\nconsumes:\n  - sinks:\n      - ||', { keys: ['name', 'idempotent', 'fields'] }],
  ['kind: Channel\ndescription: one, |two|', { keys: [], values: [], names: undefined }],
  ['kind: MigrationPlan\nfrom: ||', { names: undefined }],
  ['kind: Nothing\n||', { keys: [], values: [] }],
  ['||', { keys: [], values: [] }],
])('%j', (marked, help) => {
  expect(helpAt(marked)).toMatchObject(help)
})
