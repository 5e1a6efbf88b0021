import type { Authentication } from '@/lib/model/broker-terms'
import { type Contract, kafkaHeaders } from './contract'
import { commonSettings } from './kafka-settings'
import { asciiJson as literal, javaTextBlock } from './literals'
import { indented, lines, type Snippet, type Value } from './snippet'

const SECURITY = 'org.apache.kafka.common.security'
const CONFLUENT = 'io.confluent.kafka'
const DEFAULT_REQUEST_MILLISECONDS = 30_000

const SERDES = {
  avro: {
    artifact: 'kafka-avro-serializer',
    serde: 'KafkaAvro',
    schema: 'avro.AvroSchema',
    payload: 'AvroSchemaUtils.toObject(data, schema)',
  },
  'json-schema': {
    artifact: 'kafka-json-schema-serializer',
    serde: 'json.KafkaJsonSchema',
    schema: 'json.JsonSchema',
    payload: 'JsonSchemaUtils.envelope(schema, new com.fasterxml.jackson.databind.ObjectMapper().readTree(data))',
  },
  protobuf: {
    artifact: 'kafka-protobuf-serializer',
    serde: 'protobuf.KafkaProtobuf',
    schema: 'protobuf.ProtobufSchema',
    payload: 'ProtobufSchemaUtils.toObject(data, schema)',
  },
}

const put = (name: string, expression: string): string => `config.put(${literal(name)}, ${expression});`

function expression(name: string, value: Value): string {
  if (typeof value === 'object') return `env("${value.env}")`
  return literal(name === 'security.protocol' ? String(value).toUpperCase() : String(value))
}

function login(module: string, options: Record<string, string>, flags = ''): string {
  const stated = Object.entries(options).map(([name, variable]) => `\n    + " ${name}=" + quoted(env("${variable}"))`)
  return put('sasl.jaas.config', `"${module} required${flags}"${stated.join('')} + ";"`)
}

function credentials(authentication: Authentication | undefined): string[] {
  switch (authentication) {
    case undefined:
    case 'none':
      return []
    case 'mtls':
      return [
        put('ssl.keystore.type', '"PEM"'),
        put('ssl.keystore.certificate.chain', 'Files.readString(Path.of(env("KAFKA_CERTIFICATE_FILE")))'),
        put('ssl.keystore.key', 'Files.readString(Path.of(env("KAFKA_KEY_FILE")))'),
      ]
    case 'oauth2':
      return [
        'System.setProperty("org.apache.kafka.sasl.oauthbearer.allowed.urls", (String) config.get("sasl.oauthbearer.token.endpoint.url"));',
        put('sasl.login.callback.handler.class', `"${SECURITY}.oauthbearer.OAuthBearerLoginCallbackHandler"`),
        login(`${SECURITY}.oauthbearer.OAuthBearerLoginModule`, {
          clientId: 'KAFKA_CLIENT_ID',
          clientSecret: 'KAFKA_CLIENT_SECRET',
        }),
      ]
    case 'gssapi':
      return [
        login(
          'com.sun.security.auth.module.Krb5LoginModule',
          { principal: 'KAFKA_PRINCIPAL', keyTab: 'KAFKA_KEYTAB_FILE' },
          ' useKeyTab=true storeKey=true',
        ),
      ]
    default: {
      const module = authentication === 'plain' ? 'plain.PlainLoginModule' : 'scram.ScramLoginModule'
      return [login(`${SECURITY}.${module}`, { username: 'KAFKA_USERNAME', password: 'KAFKA_PASSWORD' })]
    }
  }
}

/** Java's producer refuses a delivery timeout that is shorter than one request and its linger. */
function settingsOf(contract: Contract): string[] {
  const settings = new Map(commonSettings(contract))
  const left = Number(settings.get('delivery.timeout.ms')) - Number(settings.get('linger.ms') ?? 5)
  if (left < DEFAULT_REQUEST_MILLISECONDS && !settings.has('request.timeout.ms'))
    settings.set('request.timeout.ms', left)
  return Array.from(settings, ([name, value]) => put(name, expression(name, value)))
}

function strategyOf({ address, encoding: { subject = '' } }: Contract): string {
  if (subject === `${address}-value`) return 'TopicNameStrategy'
  return subject.startsWith(`${address}-`) ? 'TopicRecordNameStrategy' : 'RecordNameStrategy'
}

function consume({ address, isShared, type }: Contract): string {
  return lines(
    put('enable.auto.commit', '"false"'),
    '',
    'try (var consumer = new KafkaConsumer<String, Object>(config)) {',
    `  consumer.subscribe(List.of(${literal(address)}));`,
    '  while (true) {',
    '    for (var record : consumer.poll(Duration.ofSeconds(1))) {',
    isShared && [
      '      var type = record.headers().lastHeader("ce_type");',
      `      if (type == null || !Arrays.equals(type.value(), ${literal(type)}.getBytes(UTF_8))) continue;`,
    ],
    '      System.out.println(record.key() + " " + record.value());',
    '    }',
    '    // Offsets are committed only once their records have been handled.',
    '    consumer.commitSync();',
    '  }',
    '}',
  )
}

function produce(contract: Contract): string {
  const { encoding, address, key, data } = contract
  const serde = encoding.format === 'json' ? undefined : SERDES[encoding.format]
  const header = (name: string, value: string): string => `    .add(${literal(name)}, ${value}.getBytes(UTF_8))`
  const headers = [
    header('ce_id', 'UUID.randomUUID().toString()'),
    header('ce_time', 'Instant.now().toString()'),
    ...kafkaHeaders(contract).map(([name, value]) => header(name, literal(value))),
  ]
  return lines(
    serde && [put('auto.register.schemas', '"false"'), put('use.latest.version', '"true"')],
    encoding.format === 'json-schema' && put('json.fail.invalid.schema', '"true"'),
    '',
    `var data = ${javaTextBlock(data)};`,
    serde && [
      `var providers = List.<SchemaProvider>of(new ${serde.schema.split('.')[1]}Provider());`,
      'var registry = new CachedSchemaRegistryClient(env("SCHEMA_REGISTRY_URL"), 10, providers, config);',
      `var schema = (${serde.schema.split('.')[1]}) registry.getSchemaById(registry.getLatestSchemaMetadata(${literal(encoding.subject)}).getId());`,
    ],
    `var record = new ProducerRecord<String, Object>(${literal(address)}, ${literal(key ?? null)}, ${serde?.payload ?? 'data'});`,
    `record.headers()\n${lines(headers)};`,
    'try (var producer = new KafkaProducer<String, Object>(config)) {',
    '  producer.send(record).get();',
    '}',
  )
}

export function javaSnippet(contract: Contract): Snippet {
  const { side, encoding, authentication } = contract
  const produces = side === 'produce'
  const serde = encoding.format === 'json' ? undefined : SERDES[encoding.format]
  const role = produces ? 'Serializer' : 'Deserializer'
  const strings = `"org.apache.kafka.common.serialization.String${role}"`
  const body = lines(
    'var config = new HashMap<String, Object>();',
    settingsOf(contract),
    credentials(authentication),
    put(`key.${role.toLowerCase()}`, strings),
    put(`value.${role.toLowerCase()}`, serde ? `"${CONFLUENT}.serializers.${serde.serde}${role}"` : strings),
    serde && [
      put('value.subject.name.strategy', `"${CONFLUENT}.serializers.subject.${strategyOf(contract)}"`),
      put('schema.registry.url', 'env("SCHEMA_REGISTRY_URL")'),
      'if (System.getenv("SCHEMA_REGISTRY_USER_INFO") != null) {',
      `  ${put('basic.auth.credentials.source', '"USER_INFO"')}`,
      `  ${put('basic.auth.user.info', 'env("SCHEMA_REGISTRY_USER_INFO")')}`,
      '}',
    ],
    (produces ? produce : consume)(contract),
  )
  return {
    language: 'Java',
    needs: `Java 17, org.apache.kafka:kafka-clients${serde ? ` and io.confluent:${serde.artifact}` : ''}`,
    code: lines(
      'import static java.nio.charset.StandardCharsets.UTF_8;',
      '',
      produces &&
        serde && [
          `import ${CONFLUENT}.schemaregistry.SchemaProvider;`,
          `import ${CONFLUENT}.schemaregistry.client.CachedSchemaRegistryClient;`,
          `import ${CONFLUENT}.schemaregistry.${serde.schema.split('.')[0]}.*;`,
        ],
      authentication === 'mtls' && 'import java.nio.file.*;',
      'import java.time.*;',
      'import java.util.*;',
      `import org.apache.kafka.clients.${produces ? 'producer' : 'consumer'}.*;`,
      '',
      `public class ${produces ? 'Produce' : 'Consume'} {`,
      '  public static void main(String[] args) throws Exception {',
      indented(body, 4),
      '  }',
      '',
      '  static String env(String name) {',
      '    return Objects.requireNonNull(System.getenv(name), "Set " + name + ".");',
      '  }',
      credentials(authentication).some((line) => line.includes('quoted(')) && [
        '',
        '  static String quoted(String text) {',
        String.raw`    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';`,
        '  }',
      ],
      '}',
    ),
  }
}
