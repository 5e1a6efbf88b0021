import { Gauge, Registry } from 'prom-client'
import { readLag, readTopic, TOPIC_MEASURES } from '@/lib/live/readings'
import { thresholdsOf } from '@/lib/live/thresholds'
import { tally } from '@/lib/model/tally'
import { topicNameOf } from '@/lib/model/topology'
import type { Context } from '@/lib/server/context'
import { findingsOn, liveBrokers } from '@/lib/server/live/live-brokers'

const OF_TOPIC = ['broker', 'channel', 'topic', 'team']

/** What the last rounds saw. A figure that is unknown has no series, so that no query takes it for zero. */
export async function liveMetrics({ db, store }: Context): Promise<Registry> {
  const registry = new Registry()
  const gauge = (name: string, help: string, labelNames: string[]): Gauge =>
    new Gauge({ name: `evseal_${name}`, help, labelNames, registers: [registry] })
  const up = gauge('broker_up', 'Whether the last round on a broker worked, and is recent.', ['broker'])
  const sampled = gauge('broker_sampled_timestamp_seconds', 'When the last round that worked began.', ['broker'])
  const unread = gauge('unread_thresholds', 'Thresholds whose figure a broker that is up does not give.', ['broker'])
  const drift = gauge('drift_findings', 'Differences between the catalog and a broker.', ['broker', 'rule'])
  const lag = gauge('consumer_lag_records', 'Records that a declared group has yet to commit.', [
    ...OF_TOPIC,
    'service',
    'group',
  ])
  const written = gauge('topic_written_records', "The sum of a topic's end offsets.", OF_TOPIC)
  const ofTopics = {
    bytes: gauge('topic_size_bytes', 'The size of one copy of a topic.', OF_TOPIC),
    records: gauge('topic_retained_records', "The offsets between a topic's starts and ends.", OF_TOPIC),
    deadLettersPerMinute: gauge(
      'dead_letters_per_second',
      'The rate into a dead-letter topic, over a minute or more.',
      OF_TOPIC,
    ),
    diskPercent: gauge('topic_disk_used_ratio', 'How full the fullest disk that holds a topic is.', OF_TOPIC),
    retentionPercent: gauge(
      'topic_retention_used_ratio',
      "A topic's largest partition, as a share of retention.bytes.",
      OF_TOPIC,
    ),
  }
  const perBaseUnit = { bytes: 1, records: 1, deadLettersPerMinute: 60, diskPercent: 100, retentionPercent: 100 }

  for (const live of (await liveBrokers(db, (await store.current()).catalog)).values()) {
    const { name: broker, connection, declared, seen } = live
    up.set({ broker }, Number(Boolean(seen)))
    if (connection.sampledAt) sampled.set({ broker }, connection.sampledAt.getTime() / 1000)
    for (const [rule, count] of tally(findingsOn(live).map((finding) => finding.rule)))
      drift.set({ broker, rule }, count)
    if (!seen) continue
    unread.set({ broker }, thresholdsOf(declared, seen).filter((threshold) => threshold.unread).length)
    for (const channel of declared.channels) {
      const labels = { broker, channel: channel.name, topic: topicNameOf(channel), team: channel.owner ?? '' }
      for (const measure of TOPIC_MEASURES) {
        const { value } = readTopic(seen, channel, measure)
        if (value !== undefined) ofTopics[measure].set(labels, value / perBaseUnit[measure])
      }
      const total = seen.topics.get(labels.topic)?.written
      if (total !== undefined) written.set(labels, total)
    }
    for (const consumer of declared.consumers) {
      const { channel, service, group } = consumer
      const { value } = readLag(seen, consumer)
      const labels = { broker, channel: channel.name, topic: topicNameOf(channel), team: service.owner ?? '' }
      if (value !== undefined) lag.set({ ...labels, service: service.name, group }, value)
    }
  }
  return registry
}
