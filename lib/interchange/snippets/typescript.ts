import { type Contract, kafkaHeaders } from './contract'
import { librdkafkaSettings } from './kafka-settings'
import { typeScriptLiteral as literal } from './literals'
import { indented, lines, type Snippet, type Value } from './snippet'

const SERDES = { avro: 'Avro', 'json-schema': 'Json', protobuf: 'Protobuf' }

function expression([name, value]: [string, Value]): string {
  // The client's types know acks only as a number.
  if (name === 'acks' && value === 'all') return '-1, // all replicas'
  return `${typeof value === 'object' ? `env("${value.env}")` : literal(value)},`
}

function consume({ encoding, isShared, type }: Contract, settings: string): string {
  return lines(
    encoding.subject !== undefined &&
      `const deserializer = new ${SERDES[encoding.format]}Deserializer(registry, SerdeType.VALUE, { subjectNameStrategy: () => subject })`,
    `const consumer = new KafkaJS.Kafka().consumer({\n${settings}\n})`,
    'await consumer.connect()',
    'await consumer.subscribe({ topic })',
    '// An offset is committed only once eachMessage has returned.',
    'await consumer.run({',
    '  async eachMessage({ message: { key, value, headers } }) {',
    isShared && `    if (headers?.ce_type?.toString() !== ${literal(type)}) return`,
    `    const data = value && ${encoding.subject ? '(await deserializer.deserialize(topic, value))' : 'JSON.parse(value.toString())'}`,
    '    console.log(headers?.ce_id?.toString(), key?.toString(), data)',
    '  },',
    '})',
  )
}

function serialize({ encoding: { format } }: Contract): string {
  if (format === 'json') return 'const value = JSON.stringify(data)'
  return lines(
    `const serializer = new ${SERDES[format]}Serializer(registry, SerdeType.VALUE, {`,
    '  autoRegisterSchemas: false,',
    '  useLatestVersion: true,',
    '  subjectNameStrategy: () => subject,',
    format === 'json-schema' && '  validate: true,',
    '})',
    {
      'json-schema': 'const value = await serializer.serialize(topic, data)',
      avro: lines(
        'const [type] = await serializer.toType(await registry.getLatestSchemaMetadata(subject))',
        'const value = await serializer.serialize(topic, type.fromString(JSON.stringify(data)))',
      ),
      protobuf: lines(
        'const file = await serializer.toFileDesc(registry, await registry.getLatestSchemaMetadata(subject, "serialized"))',
        'const type = file.messages[0]!',
        'serializer.registry.add(type)',
        'const value = await serializer.serialize(topic, fromJson(type, data))',
      ),
    }[format],
  )
}

function produce(contract: Contract, settings: string): string {
  const headers = kafkaHeaders(contract).map(([name, value]) => `${literal(name)}: ${literal(value)},`)
  return lines(
    `const data = ${literal(contract.data)}`,
    serialize(contract),
    'const headers = {',
    indented(lines('"ce_id": randomUUID(),', '"ce_time": new Date().toISOString(),', headers), 2),
    '}',
    '',
    `const producer = new KafkaJS.Kafka().producer({\n${settings}\n})`,
    'await producer.connect()',
    `await producer.send({ topic, messages: [{ ${contract.key === undefined ? '' : `key: ${literal(contract.key)}, `}value, headers }] })`,
    'await producer.disconnect()',
  )
}

export function typeScriptSnippet(contract: Contract): Snippet {
  const { side, encoding, address } = contract
  const produces = side === 'produce'
  const serde = encoding.subject !== undefined && SERDES[encoding.format] + (produces ? 'Serializer' : 'Deserializer')
  const usesProtobuf = produces && encoding.format === 'protobuf'
  const settings = librdkafkaSettings(contract).map((setting) => `  ${literal(setting[0])}: ${expression(setting)}`)
  return {
    language: 'TypeScript',
    needs: `npm install @confluentinc/kafka-javascript${serde ? ' @confluentinc/schemaregistry' : ''}${usesProtobuf ? ' @bufbuild/protobuf' : ''}`,
    code: lines(
      `// Save as ${side}.mts, and run with: npx tsx ${side}.mts`,
      produces && 'import { randomUUID } from "node:crypto"',
      usesProtobuf && 'import { fromJson } from "@bufbuild/protobuf"',
      'import { KafkaJS } from "@confluentinc/kafka-javascript"',
      serde && `import { ${serde}, SchemaRegistryClient, SerdeType } from "@confluentinc/schemaregistry"`,
      '',
      'function env(name: string): string {',
      '  const value = process.env[name]',
      '  if (!value) throw new Error(`Set ${name}.`)',
      '  return value',
      '}',
      '',
      `const topic = ${literal(address)}`,
      serde && [
        `const subject = ${literal(encoding.subject)}`,
        'const userInfo = process.env.SCHEMA_REGISTRY_USER_INFO',
        'const registry = new SchemaRegistryClient({',
        '  baseURLs: [env("SCHEMA_REGISTRY_URL")],',
        '  basicAuthCredentials: userInfo ? { credentialsSource: "USER_INFO", userInfo } : undefined,',
        '})',
      ],
      '',
      (produces ? produce : consume)(contract, lines(settings)),
    ),
  }
}
