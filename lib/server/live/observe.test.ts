import { expect, test } from 'vitest'
import { observe } from './observe'

const DISKS = [20, 30, 95]

/** Three nodes, each with a copy of the one topic and a share of the groups. */
function roundWith(nodes: number[]) {
  const each = (names, answer) => new Map(Array.from(names, (name) => [name, answer]))
  const coordinators = [0, 1, 2].map((node) => ({ leader: nodes.includes(node) ? node : -1, replicas: 1, inSync: 1 }))
  const cluster = {
    topics: async () =>
      new Map([
        ['orders', [{ leader: 0, replicas: 3, inSync: nodes.length }]],
        ['__consumer_offsets', coordinators],
      ]),
    groups: async () =>
      each(
        nodes.map((node) => `group-${node}`),
        'Stable',
      ),
    committed: async (groups) => each(groups.keys(), new Map()),
    offsets: async (layout) => each(layout.keys(), [0]),
    settings: async (topics) => each(topics, {}),
    storage: async () => nodes.map((node) => ({ topic: 'orders', partition: 0, bytes: 7, diskPercent: DISKS[node] })),
    readAcls: async () => [],
  }
  return observe(cluster, { topics: [], groups: [], deadLetterTopics: [] })
}

const gapsOf = ({ gaps }) => gaps.map(({ part }) => part).filter((part) => !part.includes('__'))

test('a node that is down takes neither its full disk nor its groups away unnoticed', async () => {
  const [whole, without] = [await roundWith([0, 1, 2]), await roundWith([0, 1])]
  expect([whole.topics[0], gapsOf(whole)]).toMatchObject([{ bytes: 7, diskPercent: 95 }, []])
  expect([without.topics[0], gapsOf(without)]).toMatchObject([
    { bytes: 7, diskPercent: undefined },
    ['groups', 'copies/orders'],
  ])
})
