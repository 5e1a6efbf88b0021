import type { Wanted } from '@/lib/live/declared'
import { type Gap, type Round, splitPart } from '@/lib/live/observation'
import { someOf } from '@/lib/live/quantities'
import { counted } from '@/lib/model/prose'
import { ACLS, type Cluster, Unanswered, unanswered } from './kafka/cluster'
import { observe } from './observe'

export interface AccessCheck {
  what: string
  outcome: 'works' | 'fails' | 'untested'
  detail: string
  /** The ACL that is missing, or that may be. */
  needs?: string
}

function checkOf(what: string, gaps: Gap[], success: string): AccessCheck {
  const [first] = gaps
  if (!first) return { what, outcome: 'works', detail: success }
  const names = gaps.flatMap(({ part }) => splitPart(part).name ?? [])
  const concerns = names.length > 0 ? ` That concerns ${someOf(names)}.` : ''
  return { what, outcome: 'fails', detail: first.reason + concerns, needs: first.needs }
}

/** Kafka leaves out of a list what the caller may not see, so an empty one proves nothing. */
function unlessEmpty(check: AccessCheck, count: number, noun: string, needs: string): AccessCheck {
  if (check.outcome === 'fails' || count > 0) return check
  return {
    what: check.what,
    outcome: 'untested',
    detail: `It sees no ${noun}. There is none, or an ACL is missing.`,
    needs,
  }
}

/** Asks for nothing at a topic's end, which takes the right to read and reads no record. */
async function checkReading(cluster: Cluster, { topics }: Round, wanted: Wanted): Promise<AccessCheck> {
  const what = 'Read records, for conformance'
  const names = new Set(topics.map(({ name }) => name))
  const topic = wanted.topics.find((name) => names.has(name)) ?? [...names].find((name) => !name.startsWith('_'))
  const partitions = topic === undefined ? undefined : (await cluster.topics([topic])).get(topic)
  if (topic === undefined || !Array.isArray(partitions))
    return { what, outcome: 'untested', detail: 'It sees no topic to try.', needs: ACLS.records }
  const ends = (await cluster.offsets(new Map([[topic, partitions]]), 'end')).get(topic)
  const end = (Array.isArray(ends) && ends[0]) || 0
  const range = { topic, partition: 0, leader: partitions[0]?.leader ?? -1, from: end, to: end, bytes: 0 }
  const answer = await cluster.records(range).catch(unanswered)
  return answer instanceof Unanswered
    ? { what, outcome: 'fails', detail: `${answer.message} That concerns ${topic}.`, needs: answer.needs }
    : { what, outcome: 'works', detail: `Tried on ${topic}.` }
}

/** Runs a round, and says what of it worked. */
export async function checkAccess(cluster: Cluster, wanted: Wanted): Promise<AccessCheck[]> {
  const round = await observe(cluster, wanted)
  const { topics, groups, gaps, acls = [] } = round
  const of = (...kinds: string[]): Gap[] => gaps.filter(({ part }) => kinds.includes(splitPart(part).kind))
  const [ofTopics, ofGroups] = [`${counted(topics.length, 'topic')}.`, `${counted(groups.length, 'group')}.`]
  return [
    unlessEmpty(
      checkOf('Topics and their offsets', of('topic', 'offsets'), ofTopics),
      topics.length,
      'topic',
      ACLS.topic,
    ),
    unlessEmpty(checkOf('Topic configuration', of('settings'), ofTopics), topics.length, 'topic', ACLS.settings),
    unlessEmpty(
      checkOf('Consumer groups and their lag', of('group', 'groups'), ofGroups),
      groups.length,
      'group',
      ACLS.group,
    ),
    checkOf('Topic sizes', of('storage', 'copies'), 'Every broker reports them.'),
    checkOf('ACLs', of('acls'), `${counted(acls.length, 'rule')} on reading topics.`),
    await checkReading(cluster, round, wanted),
  ]
}
