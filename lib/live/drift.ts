import { toMilliseconds } from '@/lib/model/duration'
import type { Channel } from '@/lib/model/kinds/channel'
import { topicNameOf } from '@/lib/model/topology'
import { DRIFT } from '@/lib/rules/live/drift'
import { at } from '@/lib/rules/rule'
import type { RuleFinding } from '@/lib/rules/run'
import { Readers } from './acls'
import { type Declared, type Ignored, isIgnored, isTopicName } from './declared'
import { asFindings, type Drift } from './findings'
import { lastKnown } from './following'
import { ofGaps } from './gaps'
import { type GroupState, Observation, type TopicState } from './observation'
import { retentionText, someOf } from './quantities'

/** A setting as the contract states it and as the topic has it. Either is absent where it is not known. */
export interface Comparison {
  setting: 'partitions' | 'replication' | 'minInSync' | 'retention' | 'cleanup'
  declared?: string
  actual?: string
  differs: boolean
}

const SETTINGS = {
  partitions: { key: 'partitions', name: 'the partition count' },
  replication: { key: 'replication', name: 'the replication factor' },
  minInSync: { key: 'replication', name: 'min.insync.replicas' },
  retention: { key: 'retention', name: 'the retention' },
  cleanup: { key: 'cleanup', name: 'the cleanup policy' },
}

/** A topic that is only compacted never drops a record for its age, whatever `retention.ms` says. */
export function retentionOf({ settings }: TopicState): string | undefined {
  return settings && retentionText(settings.cleanup === 'compact' ? -1 : settings.retentionMs)
}

export function compareTopic(channel: Channel, topic: TopicState | undefined): Comparison[] {
  const compare = (
    setting: Comparison['setting'],
    declared?: string | number,
    actual?: string | number,
  ): Comparison => ({
    setting,
    declared: declared?.toString(),
    actual: actual?.toString(),
    differs: declared !== undefined && actual !== undefined && declared !== actual,
  })
  const retention = channel.retention && retentionText(Math.round(toMilliseconds(channel.retention)))
  const configured = topic?.settings && retentionText(topic.settings.retentionMs)
  return [
    compare('partitions', channel.partitions?.count, topic?.partitions),
    compare('replication', channel.replication?.factor, topic?.replicas),
    compare('minInSync', channel.replication?.minInSync, topic?.settings?.minInSync),
    compare('retention', retention, retention === configured ? configured : topic && retentionOf(topic)),
    compare('cleanup', channel.cleanup, topic?.settings?.cleanup),
  ]
}

function* ofChannels({ channels, broker }: Declared, seen: Observation): Generator<Drift> {
  for (const channel of channels) {
    const name = topicNameOf(channel)
    if ((seen.absentTopics.has(name) || !isTopicName(name)) && channel.lifecycle !== 'retired') {
      const fix = "Create the topic, correct the channel's address, or retire the channel."
      yield { rule: DRIFT.missingTopic, at: at(channel), message: `${broker} has no topic named ${name}.`, fix }
    }
    for (const { setting, declared, actual, differs } of compareTopic(channel, seen.topics.get(name))) {
      if (!differs) continue
      yield {
        rule: DRIFT[setting],
        at: at(channel, SETTINGS[setting].key),
        message: `On ${broker}, ${SETTINGS[setting].name} of ${name} is ${actual}, and the contract says ${declared}.`,
        fix:
          setting === 'partitions' && Number(actual) > Number(declared)
            ? `Propose ${actual} for the channel, since Kafka cannot remove a partition.`
            : `Change the topic to ${declared}, or propose ${actual} for the channel.`,
      }
    }
  }
}

function* ofConsumers({ consumers, broker }: Declared, seen: Observation): Generator<Drift> {
  for (const { service, index, channel, group } of consumers) {
    if (!seen.absentGroups.has(group) || channel.lifecycle === 'retired') continue
    yield {
      rule: DRIFT.missingGroup,
      at: at(service, 'consumes', index, 'group'),
      about: `${channel.name} ${group}`,
      message: `${service.name} says that it reads ${channel.name} as ${group}, and ${broker} has no such group.`,
      fix: 'Start the consumer, correct the name of its group, or remove the entry.',
    }
  }
}

/** The channels that a group has offsets on, and that no service says it reads as that group. */
function undeclaredReads(declared: Declared, { name, positions = [] }: GroupState): Channel[] {
  const channels = new Set(positions.flatMap(({ topic }) => declared.channelOf(topic) ?? []))
  return [...channels].filter((channel) => !declared.reads(name, channel))
}

function* ofStrangers(declared: Declared, seen: Observation, ignored: Ignored): Generator<Drift> {
  const broker = { kind: 'Broker', name: declared.broker } as const
  for (const { name } of seen.topics.values()) {
    if (declared.channelOf(name) || isIgnored(name, ignored)) continue
    const message = `${broker.name} has a topic ${name} that no channel declares.`
    const fix = 'Have discovery draft its channel, or delete the topic.'
    yield { rule: DRIFT.undeclaredTopic, at: at(broker), about: name, message, fix }
  }
  for (const group of seen.groups.values()) {
    if (isIgnored(group.name, ignored)) continue
    const common = {
      rule: DRIFT.undeclaredGroup,
      about: group.name,
      fix: 'Have discovery draft its service, or delete the group.',
    }
    const channels = undeclaredReads(declared, group)
    for (const channel of channels) {
      const message = `The group ${group.name} reads ${channel.name}, and no service declares that.`
      yield { ...common, at: at(channel), message }
    }
    if (channels.length === 0 && !declared.groups.has(group.name))
      yield { ...common, at: at(broker), message: `${broker.name} has a group ${group.name} that no service declares.` }
  }
}

function* ofDeadLetters({ deadLetters, broker }: Declared, seen: Observation): Generator<Drift> {
  const readers = new Readers(seen.round.acls ?? [])
  for (const { channel, primary } of deadLetters) {
    const [topic, primaryTopic] = [topicNameOf(channel), topicNameOf(primary)]
    const strangers = primary.broker === broker && seen.topics.has(topic) ? readers.ofOnly(topic, primaryTopic) : []
    if (strangers.length === 0) continue
    yield {
      rule: DRIFT.deadLetterAccess,
      at: at(channel, 'access'),
      about: primary.name,
      message: `${someOf(strangers)} may read ${topic}, and not ${primaryTopic}, whose failed records it holds.`,
      fix: `Remove that right to read ${topic} from the ACLs of ${broker}.`,
    }
  }
}

export function driftOf(declared: Declared, latest: Observation, ignored: Ignored): RuleFinding[] {
  const seen = latest.round.hidden ? new Observation(lastKnown(latest.round)) : latest
  return asFindings(declared.catalog, [
    ...ofGaps(declared.broker, seen.round.gaps, ignored),
    ...ofDeadLetters(declared, seen),
    ...ofChannels(declared, seen),
    ...ofConsumers(declared, seen),
    ...ofStrangers(declared, seen, ignored),
  ])
}
