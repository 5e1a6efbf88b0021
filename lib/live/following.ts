// What a round remembers of those before it.

import { type Ignored, isIgnored, type Wanted } from './declared'
import {
  indexByName,
  type ClusterState,
  type GroupState,
  MINUTE,
  type Part,
  type Round,
  type TopicState,
} from './observation'

/** A round with its gaps filled by what was last seen in them, so that an outage does not look like a cure. */
export function lastKnown({ hidden, ...round }: Round): Round {
  if (!hidden) return round
  return {
    ...round,
    topics: [...indexByName([...round.topics, ...hidden.topics]).values()],
    groups: [...indexByName([...round.groups, ...hidden.groups]).values()],
    absentTopics: [...round.absentTopics, ...hidden.absentTopics],
    absentGroups: [...round.absentGroups, ...hidden.absentGroups],
    acls: round.acls ?? hidden.acls,
  }
}

/** Adds the strangers of earlier rounds. Only when asked by name does Kafka tell what is gone from what it now hides. */
export function withRemembered(wanted: Wanted, previous: Round | undefined, ignored: Ignored): Wanted {
  if (!previous) return wanted
  const { topics, groups } = lastKnown(previous)
  const isWatched = ({ name }: { name: string }): boolean => !isIgnored(name, ignored)
  const read = groups
    .filter(isWatched)
    .map(({ name, positions = [] }): [string, string[]] => [name, positions.map(({ topic }) => topic)])
  return {
    ...wanted,
    topics: [...new Set([...wanted.topics, ...topics.filter(isWatched).map(({ name }) => name)])],
    groups: [...new Map([...read, ...wanted.groups])],
  }
}

function hiddenIn(round: Round, before: ClusterState): ClusterState {
  const gaps = new Set(round.gaps.map(({ part }) => part))
  const hides = (...parts: Part[]): boolean => parts.some((part) => gaps.has(part))
  const [topics, groups] = [indexByName(round.topics), indexByName(round.groups)]
  const absent = new Set(round.absentGroups)
  const hidesGroup = (name: string): boolean => !absent.has(name) && hides('groups', `group/${name}`)
  const ofTopic = (old: TopicState): TopicState | [] => {
    const topic = topics.get(old.name)
    if (!topic) return hides(`topic/${old.name}`) ? old : []
    return hides(`settings/${old.name}`) && old.settings ? { ...topic, settings: old.settings } : []
  }
  const ofGroup = (old: GroupState): GroupState | [] => {
    const group = groups.get(old.name)
    if (!group?.positions) return hidesGroup(old.name) ? old : []
    const unread = (old.positions ?? []).filter(({ topic }) => hides(`topic/${topic}`, `offsets/${topic}`))
    return unread.length > 0 ? { ...group, positions: [...group.positions, ...unread] } : []
  }
  return {
    topics: before.topics.flatMap(ofTopic),
    groups: before.groups.flatMap(ofGroup),
    absentTopics: before.absentTopics.filter((name) => hides(`topic/${name}`)),
    absentGroups: before.absentGroups.filter((name) => !groups.has(name) && hidesGroup(name)),
    acls: hides('acls') ? before.acls : undefined,
  }
}

/** Adds since when each gap has been open, what it hides, and what was written a minute ago. */
export function following(previous: Round | undefined, round: Round): Round {
  if (!previous) return round
  const opened = new Map(previous.gaps.map(({ part, since }) => [part, since]))
  const aMinuteOld = previous.marks.findLastIndex(({ at }) => Date.parse(round.at) - Date.parse(at) >= MINUTE)
  return {
    ...round,
    gaps: round.gaps.map((gap) => ({ ...gap, since: opened.get(gap.part) ?? gap.since })),
    hidden: round.gaps.length > 0 ? hiddenIn(round, lastKnown(previous)) : undefined,
    marks: [...previous.marks.slice(Math.max(0, aMinuteOld)), ...round.marks],
  }
}
