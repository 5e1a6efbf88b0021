import { topicFilterOf } from '@/lib/model/templates'
import { fill } from '../cloud-event-example'
import { type Contract, kafkaHeaders } from './contract'
import { librdkafkaSettings } from './kafka-settings'
import { asciiJson, shellWord as word } from './literals'
import { lines, type Snippet } from './snippet'

const NEW_ID = `"$(od -An -N16 -tx1 /dev/urandom | tr -d ' \\n')"`
const NOW = '"$(date -u +%Y-%m-%dT%H:%M:%SZ)"'

function command(...parts: (string | string[] | false | undefined)[]): string {
  return parts
    .flat()
    .filter((part) => typeof part === 'string')
    .join(' \\\n  ')
}

/** kcat has no serializer, so it produces only plain JSON. It consumes outside any group, and so disturbs none. */
export function kcatSnippet(contract: Contract): Snippet | undefined {
  const { side, address, encoding, key, data, consumption } = contract
  if (side === 'produce' && encoding.format !== 'json') return undefined
  const settings = librdkafkaSettings(contract)
    .filter(([name]) => name !== 'group.id' && name !== 'auto.offset.reset')
    .map(([name, value]) => `-X ${name}=${word(value)}`)
  const isAvro = encoding.format === 'avro'
  const code =
    side === 'produce'
      ? command(
          `printf %s ${word(asciiJson(data))} |`,
          `kcat -P -t ${word(address)}${key === undefined ? '' : ` -k ${word(key)}`}`,
          settings,
          `-H ce_id=${NEW_ID}`,
          `-H ce_time=${NOW}`,
          kafkaHeaders(contract).map(([name, value]) => `-H ${word(`${name}=${value}`)}`),
        )
      : lines(
          isAvro && [
            '# Only a kcat that was built with Avro decodes the payload. Others print its bytes.',
            'if kcat -V | grep -q Avro; then set -- -s value=avro -r "${SCHEMA_REGISTRY_URL:?}"; else set --; fi',
          ],
          !isAvro &&
            encoding.subject !== undefined &&
            "# kcat prints the payload's bytes, the registry's prefix among them.",
          command(
            `kcat -C -u -t ${word(address)} -o ${consumption?.offsetReset?.policy === 'latest' ? 'end' : 'beginning'}`,
            settings,
            `-f '%k\\t%h\\t%s\\n'${isAvro ? ' "$@"' : ''}`,
          ),
        )
  return { language: 'kcat', needs: 'kcat 1.7 or later', code }
}

/** In MQTT 5, the CloudEvents attributes are user properties. The clients have no serializer, so they send only JSON. */
export function mosquittoSnippet(contract: Contract): Snippet | undefined {
  const { side, broker, authentication = 'none', entry, address, encoding, data, attributes, contentType } = contract
  if (side === 'produce' && (encoding.format === 'avro' || encoding.format === 'protobuf')) return undefined
  const [, host, port] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(broker?.host ?? '') ?? []
  const isSecure = broker?.tls || authentication === 'mtls'
  const connection = [
    `-V 5 -h ${word(host || { env: 'MQTT_HOST' })} -p ${port ?? (isSecure ? 8883 : 1883)} -q ${entry?.qos ?? 1}`,
    ...(isSecure ? ['--capath "${SSL_CERT_DIR:-/etc/ssl/certs}"'] : []),
    ...(authentication === 'mtls' ? ['--cert "${MQTT_CERTIFICATE_FILE:?}" --key "${MQTT_KEY_FILE:?}"'] : []),
    ...(authentication === 'mtls' || authentication === 'none'
      ? []
      : ['-u "${MQTT_USERNAME:?}" -P "${MQTT_PASSWORD:?}"']),
  ]
  const property = (name: string, value: string): string => `-D publish user-property ${name} ${value}`
  const code =
    side === 'consume'
      ? command(`mosquitto_sub -t ${word(topicFilterOf(address))}`, connection, "-F '%t\\t%P\\t%p'")
      : command(
          `mosquitto_pub -t ${word(fill(address, data))}${entry?.retain ? ' --retain' : ''}`,
          connection,
          `-D publish content-type ${word(contentType)}`,
          property('id', NEW_ID),
          property('time', NOW),
          attributes.map(([name, value]) => property(name, word(value))),
          `-m ${word(asciiJson(data))}`,
        )
  return { language: 'Mosquitto', needs: 'The Mosquitto clients, 2.0 or later', code }
}
