import type { CarriedEvent } from './carried-event'
import { binaryHeaders, GUID_URN, headerPrefix, isJsonType, writeStructured, type CloudEvent } from './cloud-event'
import { contractsFor, type ContractOptions } from './contract-cache'
import { EnvelopeWriter, type Addressed, type EventDetails, type ProtectionOptions } from './envelope-writer'
import { invalid, InvalidEvent } from './errors'
import { asBuffer } from './payloads/plain-value'
import { guidHeader, SCHEMA_ID_HEADER, withIdPrefix } from './wire-format'

export interface OutgoingRecord {
  /** Empty for an event that no channel carries. */
  topic: string
  key?: string
  /** Null for a tombstone, and for an event with no payload. */
  value: Buffer | null
  headers: Record<string, string | Buffer>
  protocol?: string
  qos?: 0 | 1 | 2
  retain?: boolean
  /** What `value` and `headers` say, with its fields as encrypted. */
  event: CloudEvent
}

/** Hands a record to your Kafka, MQTT or AMQP client. */
export type Send = (record: OutgoingRecord) => unknown

export interface EncodingOptions extends ProtectionOptions {
  /** The CloudEvents mode. The default is `binary`. */
  mode?: 'binary' | 'structured'
  /** Confluent's wire format: the schema's id as a prefix, or its guid in a header. The default follows the contract. */
  wireFormat?: 'prefix' | 'header' | 'none'
}

export type ProducerOptions = ContractOptions & EncodingOptions & { send: Send }

export interface Producer {
  /** Checks an event, named by its type or its name in the catalog, and sends it. If it throws, nothing was sent but by `send`. */
  publish(event: string, data: unknown, details?: EventDetails): Promise<OutgoingRecord>
  /** The same without sending, for a batch, a transaction or an outbox table. */
  prepare(event: string, data: unknown, details?: EventDetails): Promise<OutgoingRecord>
}

export function encodeRecord(
  { terms, contract }: CarriedEvent,
  { event, version }: Addressed,
  options: EncodingOptions,
): Pick<OutgoingRecord, 'value' | 'headers'> {
  const isStructured = options.mode === 'structured'
  const prefix = headerPrefix(contract.protocol)
  // Only a record with no value deletes its key.
  if (!version && (!isStructured || contract.compacted)) return { value: null, headers: binaryHeaders(event, prefix) }

  const wantsJson = isJsonType(event.datacontenttype ?? '')
  const isOwnEncoding = wantsJson === isJsonType(version?.contentType ?? '')
  const followsRegistry = terms.usesRegistry && isOwnEncoding && !isStructured && version?.terms.id !== undefined
  const wireFormat = options.wireFormat ?? (followsRegistry ? 'prefix' : 'none')
  if (version && wireFormat !== 'none') {
    if (!isOwnEncoding) event.datacontenttype = version.contentType
    const [bytes, headers] = [version.toBytes(event.data), binaryHeaders(event, prefix)]
    if (wireFormat === 'prefix') return { value: withIdPrefix(version, bytes), headers }
    return { value: asBuffer(bytes), headers: { ...headers, [SCHEMA_ID_HEADER]: guidHeader(version) } }
  }

  event.dataschema = version?.terms.guid && GUID_URN + version.terms.guid
  const body = version && (wantsJson ? version.toJson(event.data) : asBuffer(version.toBytes(event.data)))
  if (!isStructured)
    return {
      value: typeof body === 'string' ? Buffer.from(body) : (body ?? null),
      headers: binaryHeaders(event, prefix),
    }
  const { headers, value } = writeStructured(
    event,
    typeof body === 'string' ? `"data":${body}` : body && `"data_base64":"${body.toString('base64')}"`,
  )
  return { value: Buffer.from(value), headers }
}

export function createProducer(options: ProducerOptions): Producer {
  if (options.mode === 'structured' && (options.wireFormat ?? 'none') !== 'none')
    throw new TypeError("Confluent's wire format goes with binary mode.")
  const contracts = contractsFor(options)
  const writer = new EnvelopeWriter(options)

  const prepare: Producer['prepare'] = (name, data, details) =>
    contracts.use((channel) => {
      const carried = channel.named(name)
      const addressed = writer.write(carried, data, details)
      const { topic, key, event, version } = addressed
      const { qos, retain } = carried.terms as Pick<OutgoingRecord, 'qos' | 'retain'>
      try {
        const { value, headers } = encodeRecord(carried, addressed, options)
        return { topic, key, value, headers, protocol: channel.contract.protocol, qos, retain, event }
      } catch (error) {
        throw error instanceof InvalidEvent
          ? error
          : invalid('/data', `It cannot be written with ${version?.label}: ${(error as Error).message}`)
      }
    })

  return {
    prepare,
    async publish(name, data, details) {
      const record = await prepare(name, data, details)
      await options.send(record)
      return record
    },
  }
}
