import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { counted } from '@/lib/model/prose'
import { foldTopics } from '@/lib/sources/topic-templates'
import { seeded } from './read-index'
import { readSample } from './read-sample'
import { orProblem } from './unusable'

const TOPICS_SAMPLED = 20

export interface Listening {
  /** Such as mqtt://host:1883. */
  broker: string
  /** The topics that were listened to. */
  filter: string
  seconds: number
  at: string
  secrets: string[]
  /** Each topic's first message, and how many there were that were not retained. */
  heard: Map<string, { text: string; live: number }>
}

export function topicRows({ broker, filter, seconds, at, secrets, heard }: Listening): HitListRow[] {
  const rows = Array.from(foldTopics(heard.keys()), ([id, topics]): HitListRow => {
    const url = `${broker}/${id}`
    const live = topics.reduce((sum, topic) => sum + (heard.get(topic)?.live ?? 0), 0)
    const texts = topics.slice(0, TOPICS_SAMPLED).map((topic) => heard.get(topic)?.text ?? '')
    // A payload that is not text leaves its row without a sample, and the rule asks for one.
    const sample = orProblem(() => readSample({ texts, secrets, origin: `${url} (while seeding)`, at }))
    return {
      id,
      transport: 'mqtt',
      url,
      updateRate: `${live > 0 ? counted(live, 'message') : 'Only retained messages'} on ${counted(topics.length, 'topic')} in ${seconds} s`,
      samples: sample.problem === undefined ? [sample.value] : undefined,
    }
  })
  return seeded('mqtt', rows, broker + filter)
}
