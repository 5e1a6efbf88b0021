import type { Authentication } from '@/lib/model/broker-terms'
import { type Contract, kafkaHeaders } from './contract'
import { javaSettings, loginOf, serializerSettings } from './java-settings'
import { asciiJson as literal, javaTextBlock } from './literals'
import { indented, lines, type Settings, type Snippet } from './snippet'

const CONFLUENT = 'io.confluent.kafka'

const SERDES = {
  avro: {
    artifact: 'kafka-avro-serializer',
    schema: 'avro.AvroSchema',
    payload: 'AvroSchemaUtils.toObject(data, schema)',
  },
  'json-schema': {
    artifact: 'kafka-json-schema-serializer',
    schema: 'json.JsonSchema',
    payload: 'JsonSchemaUtils.envelope(schema, new com.fasterxml.jackson.databind.ObjectMapper().readTree(data))',
  },
  protobuf: {
    artifact: 'kafka-protobuf-serializer',
    schema: 'protobuf.ProtobufSchema',
    payload: 'ProtobufSchemaUtils.toObject(data, schema)',
  },
}

const put = (name: string, expression: string): string => `config.put(${literal(name)}, ${expression});`

function puts(settings: Settings): string[] {
  return settings.map(([name, value]) =>
    put(name, typeof value === 'object' ? `env("${value.env}")` : literal(String(value))),
  )
}

function credentials(authentication: Authentication | undefined): string[] {
  if (authentication === 'mtls') {
    return [
      put('ssl.keystore.certificate.chain', 'Files.readString(Path.of(env("KAFKA_CERTIFICATE_FILE")))'),
      put('ssl.keystore.key', 'Files.readString(Path.of(env("KAFKA_KEY_FILE")))'),
    ]
  }
  const login = loginOf(authentication)
  if (!login) return []
  const stated = Object.entries(login.options).map(
    ([name, variable]) => `\n    + " ${name}=" + quoted(env("${variable}"))`,
  )
  const allowTokenUrl =
    'System.setProperty("org.apache.kafka.sasl.oauthbearer.allowed.urls", (String) config.get("sasl.oauthbearer.token.endpoint.url"));'
  return [
    ...(authentication === 'oauth2' ? [allowTokenUrl] : []),
    put('sasl.jaas.config', `"${login.start}"${stated.join('')} + ";"`),
  ]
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
    serde && put('use.latest.version', '"true"'),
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
  const body = lines(
    'var config = new HashMap<String, Object>();',
    puts(javaSettings(contract)),
    credentials(authentication),
    puts(serializerSettings(contract)),
    serde && [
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
      loginOf(authentication) && [
        '',
        '  static String quoted(String text) {',
        String.raw`    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';`,
        '  }',
      ],
      '}',
    ),
  }
}
