import { checkedAttributes, CORE_ATTRIBUTES, headerPrefix, readStructured, type Envelope } from './cloud-event'
import { invalid } from './errors'
import { utf8 } from './payloads/approved-version'
import { asBuffer } from './payloads/plain-value'

type Bytes = Uint8Array | string
export type HeaderValue = Bytes | Bytes[] | null | undefined

export interface IncomingRecord {
  topic?: string
  partition?: number
  offset?: string | number | bigint
  key?: Bytes | null
  value: Bytes | null
  headers?: Record<string, HeaderValue> | Map<Bytes, HeaderValue>
}

export function toBuffer(bytes: Bytes): Buffer {
  return typeof bytes === 'string' ? Buffer.from(bytes) : asBuffer(bytes)
}

/** Each header with its values, of which Kafka allows several. */
export function headersOf({ headers = {} }: IncomingRecord): [name: string, values: Buffer[]][] {
  const entries = headers instanceof Map ? [...headers] : Object.entries(headers)
  return entries.map(([name, value]) => [toBuffer(name).toString(), [value ?? []].flat().map(toBuffer)])
}

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(utf8(bytes))
  } catch {
    return undefined
  }
}

/** Reads either mode of CloudEvents, and a bare payload such as a registry's serializer writes. Throws `InvalidEvent`. */
export function readEnvelope(
  value: Buffer | undefined,
  headers: Map<string, Buffer | undefined>,
  protocol: string | undefined,
): Envelope {
  const contentType = headers.get('content-type')?.toString()
  if (/^application\/cloudevents/i.test(contentType ?? '')) {
    const event = value && parsed(value)
    if (event === undefined)
      throw invalid(
        '',
        'Its content type is that of a structured CloudEvent, but its value is not JSON.',
        'deserialization',
      )
    return readStructured(event)
  }
  const prefix = headerPrefix(protocol).toLowerCase()
  if (headers.has(`${prefix}specversion`) || (prefix && headers.has(`${prefix}type`))) {
    const attributes = [...headers]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, text]) => [name.slice(prefix.length), text?.toString()] as const)
      .filter(([name]) => CORE_ATTRIBUTES.includes(name) || (/^[a-z0-9]+$/.test(name) && name !== 'data'))
    return {
      attributes: checkedAttributes({
        ...(contentType && { datacontenttype: contentType }),
        ...Object.fromEntries(attributes),
      }),
      bytes: value,
    }
  }
  // MQTT 3 has no headers to say so.
  const event = !contentType && value?.includes('"specversion"') ? parsed(value) : undefined
  return typeof event === 'object' && event && 'specversion' in event ? readStructured(event) : { bytes: value }
}
