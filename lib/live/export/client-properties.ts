import { PathAllocator } from '@/lib/interchange/paths'
import { authenticationOf, encodingOf } from '@/lib/interchange/snippets/contract'
import { javaSettings, loginOf, serializerSettings } from '@/lib/interchange/snippets/java-settings'
import { type ClientTerms, PRODUCER_SETTINGS } from '@/lib/interchange/snippets/kafka-settings'
import type { Settings, Value } from '@/lib/interchange/snippets/snippet'
import type { Catalog } from '@/lib/model/catalog'
import type { InputFile } from '@/lib/model/catalog-input'
import { unicodeEscape } from '@/lib/model/json'
import type { Service } from '@/lib/model/kinds/service'
import { producerSettings } from '@/lib/model/producer-settings'
import { isKafka, schemasOnChannel, topicNameOf } from '@/lib/model/topology'

const HEADER = '# Written by evseal from the contract, for Java clients of Kafka 3.5 or later.\n'
const ALREADY_READ = new Set<string>(PRODUCER_SETTINGS.flat())
const OF_FRAMEWORKS = /^(spring|consumer|config\.providers)\b|[^\w.]/

const FROM_ENVIRONMENT: Settings = [
  ['config.providers', 'env'],
  ['config.providers.env.class', 'org.apache.kafka.common.config.provider.EnvVarConfigProvider'],
]

/** Java reads the file as Latin-1, trims before a value, and ends it at a line break. */
function escaped(text: string): string {
  return text.replace(/[^ -~]|\\|^ /g, unicodeEscape)
}

/** Kafka has no way to escape a variable, so a contract's value that looks like one is left for the deployer to state. */
function lineOf(name: string, value: Value): string {
  if (typeof value === 'object') return `${name}=\${env:${value.env}}`
  return `${String(value).includes('${') ? '# ' : ''}${name}=${escaped(String(value))}`
}

function credentialLines({ authentication, encoding }: ClientTerms): string[] {
  const login = loginOf(authentication)
  const options = Object.entries(login?.options ?? {}).map(([name, variable]) => `${name}="\${env:${variable}}"`)
  const settings: Settings = []
  if (authentication === 'mtls')
    settings.push(
      ['ssl.keystore.certificate.chain', { env: 'KAFKA_CERTIFICATE' }],
      ['ssl.keystore.key', { env: 'KAFKA_KEY' }],
    )
  if (encoding.format !== 'json')
    settings.push(
      ['basic.auth.credentials.source', 'USER_INFO'],
      ['basic.auth.user.info', { env: 'SCHEMA_REGISTRY_USER_INFO' }],
    )
  return [
    ...(login ? [`sasl.jaas.config=${login.start} ${options.join(' ')};`] : []),
    ...settings.map((setting) => lineOf(...setting)),
  ]
}

function textOf(terms: ClientTerms): string {
  const [settled, serializers] = [javaSettings(terms), serializerSettings(terms)]
  const stated = [...producerSettings(terms.production)].filter(
    ([name]) => !ALREADY_READ.has(name) && !OF_FRAMEWORKS.test(name),
  )
  const commits: Settings =
    terms.side === 'consume' && terms.channel.delivery !== 'at-most-once' ? [['enable.auto.commit', false]] : []
  // A producer may choose its serializers, and not its broker.
  const settings = new Map([...FROM_ENVIRONMENT, ...settled, ...commits, ...serializers, ...stated, ...settled])
  return `${HEADER}${[...Array.from(settings, (setting) => lineOf(...setting)), ...credentialLines(terms)].join('\n')}\n`
}

/** A file for each use that a service makes of a Kafka channel, in a folder for the service. */
export function writeClientProperties(catalog: Catalog, services: readonly Service[]): InputFile[] {
  const paths = new PathAllocator()
  return services.flatMap(({ name, produces = [], consumes = [] }) => {
    const folder = `${paths.allocate('', name, '')}/`
    const uses = [
      ...produces.map((production) => ({ ...production, side: 'produce' as const, production })),
      ...consumes.map((consumption) => ({ ...consumption, side: 'consume' as const, consumption })),
    ]
    return uses.flatMap((use) => {
      const channel = catalog.get('Channel', use.channel)
      if (!channel || !isKafka(catalog, channel)) return []
      const broker = catalog.get('Broker', channel.broker)
      const encoding = encodingOf(catalog, channel, schemasOnChannel(catalog, channel, use.events)[0])
      const terms = {
        ...use,
        channel,
        broker,
        authentication: authenticationOf(broker),
        address: topicNameOf(channel),
        encoding,
      }
      return { path: paths.allocate(folder, channel.name, `.${use.side}r.properties`), text: textOf(terms) }
    })
  })
}
