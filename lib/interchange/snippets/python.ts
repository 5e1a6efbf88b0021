import { avro } from '@/lib/formats/avro/avro'
import type { AvroType } from '@/lib/formats/avro/types'
import type { SchemaSource } from '@/lib/formats/format'
import { isJsonObject, type Json } from '@/lib/model/json'
import { type Contract, kafkaHeaders } from './contract'
import { librdkafkaSettings } from './kafka-settings'
import { pythonLiteral as literal } from './literals'
import { indented, lines, type Snippet } from './snippet'

const SERDES = {
  avro: { module: 'avro', prefix: 'Avro', extra: '[avro]' },
  'json-schema': { module: 'json_schema', prefix: 'JSON', extra: '[json]' },
  protobuf: { module: 'protobuf', prefix: 'Protobuf', extra: '[protobuf]' },
}

/** From Avro's JSON encoding to what fastavro takes: unions are not wrapped, and bytes are bytes. */
function nativeAvro(type: AvroType | undefined, value: Json | undefined): unknown {
  if (type?.kind === 'union' && isJsonObject(value)) {
    const [key = '', inner] = Object.entries(value)[0] ?? []
    return type.branchesByKey.has(key) ? nativeAvro(type.branchesByKey.get(key), inner) : value
  }
  if (typeof value === 'string') {
    if (type?.kind === 'bytes' || type?.kind === 'fixed') return Uint8Array.from(value, (byte) => byte.charCodeAt(0))
    return type?.kind === 'float' || type?.kind === 'double' ? Number(value) : value
  }
  if (type?.kind === 'array' && Array.isArray(value)) return value.map((item) => nativeAvro(type.items, item))
  if (!isJsonObject(value)) return value
  const typeOf = (key: string): AvroType | undefined =>
    type?.kind === 'record' ? type.fieldsByName.get(key)?.type : type?.kind === 'map' ? type.items : undefined
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, nativeAvro(typeOf(key), member)]))
}

/** Importing a well-known type's module is what makes it known to the descriptor pool. */
function protobufImports({ text, references = {} }: SchemaSource): string[] {
  const imported = [text, ...Object.values(references)].flatMap((file) =>
    Array.from(
      file.matchAll(/^\s*import\s+(?:public\s+)?["'](google\/(?:protobuf|type)\/\w+)\.proto["']/gm),
      ([, path = '']) => path,
    ),
  )
  return [...new Set(imported)]
    .filter((path) => !Object.hasOwn(references, `${path}.proto`))
    .map((path) => `import ${path.replaceAll('/', '.')}_pb2`)
}

const PROTOBUF_CLASS = `

def load(name, schema):
    """Builds a message's class from the registry. A class that protoc generated does as well."""
    for ref in schema.references or []:
        load(ref.name, registry.get_version(ref.subject, ref.version, fmt="serialized").schema)
    file = descriptor_pb2.FileDescriptorProto.FromString(base64.b64decode(schema.schema_str))
    file.name = name
    messages = descriptor_pool.Default().AddSerializedFile(file.SerializeToString()).message_types_by_name
    return message_factory.GetMessageClass(messages[file.message_type[0].name]) if file.message_type else None


Payload = load(subject, registry.get_latest_version(subject, fmt="serialized").schema)`

function consume({ encoding: { format }, isShared, type }: Contract, settings: string): string {
  const serde = {
    json: undefined,
    avro: 'AvroDeserializer(registry, conf=naming)',
    'json-schema': 'JSONDeserializer(None, schema_registry_client=registry, conf=naming)',
    protobuf: 'ProtobufDeserializer(Payload, naming, registry)',
  }[format]
  const handling = lines(
    `data = message.value() and ${serde ? 'deserialize(message.value(), context)' : 'json.loads(message.value())'}`,
    'print(headers.get("ce_id"), message.key(), data, flush=True)',
  )
  return lines(
    serde && `deserialize = ${serde}`,
    `consumer = Consumer({\n${settings}\n    "enable.auto.offset.store": False,\n})`,
    'consumer.subscribe([topic])',
    'try:',
    '    while True:',
    '        message = consumer.poll(1.0)',
    '        if message is None:',
    '            continue',
    '        if message.error():',
    '            raise KafkaException(message.error())',
    '        headers = dict(message.headers() or [])',
    isShared && `        if headers.get("ce_type") == ${literal(type)}.encode():`,
    indented(handling, isShared ? 12 : 8),
    '        # An offset is committed only once its record has been handled.',
    '        consumer.store_offsets(message)',
    'finally:',
    '    consumer.close()',
  )
}

function produce(contract: Contract, settings: string): string {
  const { encoding, key } = contract
  const data =
    encoding.format === 'avro' ? nativeAvro(avro.parse(encoding.source).schema?.root, contract.data) : contract.data
  const headers = kafkaHeaders(contract).map(([name, value]) => `${literal(name)}: ${literal(value)},`)
  const latest = 'registry.get_latest_version(subject).schema'
  return lines(
    `data = ${literal(data)}`,
    encoding.subject !== undefined && 'conf = {**naming, "auto.register.schemas": False, "use.latest.version": True}',
    {
      json: 'value = json.dumps(data)',
      avro: `value = AvroSerializer(registry, ${latest}, conf=conf)(data, context)`,
      'json-schema': `value = JSONSerializer(${latest}, registry, conf=conf)(data, context)`,
      protobuf: 'value = ProtobufSerializer(Payload, registry, conf)(json_format.ParseDict(data, Payload()), context)',
    }[encoding.format],
    'headers = {',
    indented(lines('"ce_id": str(uuid.uuid4()),', '"ce_time": datetime.now(timezone.utc).isoformat(),', headers), 4),
    '}',
    '',
    '',
    'def check(error, message):',
    '    if error:',
    '        raise KafkaException(error)',
    '',
    '',
    `producer = Producer({\n${settings}\n})`,
    `producer.produce(topic, ${key === undefined ? '' : `key=${literal(key)}, `}value=value, headers=headers, on_delivery=check)`,
    'producer.flush()',
  )
}

export function pythonSnippet(contract: Contract): Snippet {
  const { side, encoding, address } = contract
  const produces = side === 'produce'
  const serde = encoding.format === 'json' ? undefined : SERDES[encoding.format]
  const isProtobuf = encoding.format === 'protobuf'
  const settings = librdkafkaSettings(contract).map(
    ([name, value]) =>
      `    ${literal(name)}: ${typeof value === 'object' ? `os.environ["${value.env}"]` : literal(value)},`,
  )
  return {
    language: 'Python',
    needs: `pip install "confluent-kafka${serde?.extra ?? ''}"`,
    code: lines(
      isProtobuf && 'import base64',
      !serde && 'import json',
      'import os',
      produces && ['import uuid', 'from datetime import datetime, timezone'],
      '',
      `from confluent_kafka import ${produces ? 'KafkaException, Producer' : 'Consumer, KafkaException'}`,
      serde && [
        'from confluent_kafka.schema_registry import SchemaRegistryClient',
        `from confluent_kafka.schema_registry.${serde.module} import ${serde.prefix}${produces ? 'Serializer' : 'Deserializer'}`,
        'from confluent_kafka.serialization import MessageField, SerializationContext',
      ],
      encoding.format === 'protobuf' && [
        `from google.protobuf import descriptor_pb2, descriptor_pool, ${produces ? 'json_format, ' : ''}message_factory`,
        ...protobufImports(encoding.source),
      ],
      '',
      `topic = ${literal(address)}`,
      serde && [
        `subject = ${literal(encoding.subject)}`,
        'naming = {"subject.name.strategy": lambda context, record: subject}',
        'context = SerializationContext(topic, MessageField.VALUE)',
        'registry = SchemaRegistryClient({',
        '    "url": os.environ["SCHEMA_REGISTRY_URL"],',
        '    "basic.auth.user.info": os.environ.get("SCHEMA_REGISTRY_USER_INFO", ":"),',
        '})',
      ],
      isProtobuf && PROTOBUF_CLASS,
      '',
      (produces ? produce : consume)(contract, lines(settings)),
    ),
  }
}
