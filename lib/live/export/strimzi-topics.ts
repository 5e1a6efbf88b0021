import { stringify } from 'yaml'
import { PathAllocator } from '@/lib/interchange/paths'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { digestOf } from '@/lib/model/digest'
import { toMilliseconds } from '@/lib/model/duration'
import type { Channel } from '@/lib/model/kinds/channel'
import { isKafka, topicNameOf, topicOf } from '@/lib/model/topology'
import { isTopicName } from '../declared'

const DNS_NAME = /^[a-z\d]+(?:(?:\.|-+)[a-z\d]+)*$/

/** Kubernetes takes fewer names than Kafka. A digest keeps apart those that differ only in what it refuses. */
function kubernetesName(name: string, longest: number): string {
  if (name.length <= longest && DNS_NAME.test(name)) return name
  const words =
    name
      .toLowerCase()
      .slice(0, longest - 9)
      .match(/[a-z\d]+/g) ?? []
  return [...words, digestOf({ name }).slice(0, 8)].join('-')
}

function resourceOf(channel: Channel): object {
  const { broker, partitions, replication, retention, cleanup } = channel
  const milliseconds = retention === undefined ? undefined : Math.round(toMilliseconds(retention))
  const config = {
    'retention.ms': milliseconds === undefined || Number.isSafeInteger(milliseconds) ? milliseconds : -1,
    'cleanup.policy': cleanup,
    'min.insync.replicas': replication?.minInSync,
  }
  return {
    apiVersion: 'kafka.strimzi.io/v1',
    kind: 'KafkaTopic',
    metadata: {
      name: kubernetesName(topicNameOf(channel), 253),
      labels: broker && { 'strimzi.io/cluster': kubernetesName(broker, 63) },
    },
    spec: { topicName: topicNameOf(channel), partitions: partitions?.count, replicas: replication?.factor, config },
  }
}

/** A file for each topic, in a folder for its broker. A retired channel keeps its file, or the operator would delete its records. */
export function writeStrimziTopics(catalog: Catalog, channels: readonly Channel[]): InputFile[] {
  const paths = new PathAllocator()
  // Strimzi refuses two resources for one topic.
  const written = new Set<string>()
  return channels.flatMap((channel) => {
    if (!isKafka(catalog, channel) || !isTopicName(topicNameOf(channel)) || written.has(topicOf(channel))) return []
    written.add(topicOf(channel))
    const folder = channel.broker ? `${kubernetesName(channel.broker, 63)}/` : ''
    return {
      path: paths.allocate(folder, topicNameOf(channel), '.yaml'),
      text: stringify(resourceOf(channel), { version: '1.1' }),
    }
  })
}
