import type { Production } from './kinds/service'

/** Where Spring Boot, Kafka Connect and Kafka Streams keep a producer's settings. Each overrides those after it. */
export const SETTING_PREFIXES = [
  'spring.kafka.producer.properties.',
  'spring.kafka.producer.',
  'spring.kafka.properties.',
  'producer.override.',
  'producer.',
  '',
]

/** A producer's settings under Kafka's own names. */
export function producerSettings(production: Production | undefined): Map<string, string | number | boolean> {
  const stated = Object.entries(production?.config ?? {})
  const prefixOf = (name: string): string | undefined => SETTING_PREFIXES.find((prefix) => name.startsWith(prefix))
  return new Map(
    SETTING_PREFIXES.toReversed().flatMap((prefix) =>
      stated.filter(([name]) => prefixOf(name) === prefix).map(([name, value]) => [name.slice(prefix.length), value]),
    ),
  )
}
