// The CloudEvents envelope: its attributes, and the structured and binary modes.
import type { PayloadProblem } from '@/lib/formats/format'
import { PRIMITIVES } from '@/lib/formats/json-structure/primitives'
import { isJsonObject } from '@/lib/model/json'
import { invalid, InvalidEvent } from './errors'

export interface CloudEvent<Data = unknown> {
  specversion: '1.0'
  id: string
  type: string
  source: string
  subject?: string
  time: string
  datacontenttype?: string
  /** `urn:uuid:` and the guid of the schema version, where the wire format does not carry that. */
  dataschema?: string
  data: Data
  [extension: string]: unknown
}

/** Headers and a value. */
export interface Encoded {
  headers: Record<string, string>
  value: string
}

/** An event as it arrived. It has `data` already parsed, or `bytes`, or neither. */
export interface Envelope {
  /** Absent for a record that is no CloudEvent. */
  attributes?: Omit<CloudEvent, 'data'> &
    Pick<CloudEvent, 'type' | 'source' | 'subject' | 'datacontenttype' | 'dataschema'>
  data?: unknown
  bytes?: Uint8Array
}

const STRUCTURED_TYPE = 'application/cloudevents+json'
export const GUID_URN = 'urn:uuid:'
const REQUIRED = ['specversion', 'id', 'type', 'source']
export const CORE_ATTRIBUTES = [...REQUIRED, 'subject', 'time', 'datacontenttype', 'dataschema']
/** CloudEvents allows none in an attribute, where a line break could start another header. */
export const CONTROL = /\p{Cc}/u
const TIME = PRIMITIVES.get('datetime')?.string?.syntax
const PREFIXES = new Map([
  ['mqtt', ''],
  ['amqp', 'cloudEvents_'],
  ['http', 'ce-'],
])

/** What each attribute's header starts with in binary mode. */
export function headerPrefix(protocol: string | undefined): string {
  return PREFIXES.get(protocol ?? '') ?? 'ce_'
}

export function isJsonType(contentType: string): boolean {
  return /^[\w.+-]+\/([\w.+-]+\+)?json\s*(;|$)/i.test(contentType)
}

function faultOf(name: string, value: unknown): string | undefined {
  if (!/^[a-z0-9]+$/.test(name)) return 'The name of an attribute has only lower-case letters and digits.'
  if (value === undefined || value === null)
    return REQUIRED.includes(name) ? `A CloudEvent needs "${name}".` : undefined
  if (typeof value === 'string' && CONTROL.test(value))
    return `"${name}" may hold no control character, such as a line break.`
  if (!CORE_ATTRIBUTES.includes(name)) {
    const isAllowed =
      typeof value === 'string' || typeof value === 'boolean' || (typeof value === 'number' && value === (value | 0))
    return isAllowed ? undefined : 'An extension is a string, a boolean or a 32-bit integer.'
  }
  if (typeof value !== 'string' || value === '') return `"${name}" has to be a string that is not empty.`
  if (name === 'specversion' && value !== '1.0') return 'Only "1.0" is known.'
  return name === 'time' && !TIME?.test(value) ? 'Expected an RFC 3339 time, such as 2026-03-14T09:26:53Z.' : undefined
}

/** Throws `InvalidEvent`. An attribute that is null is left out. */
export function checkedAttributes(given: Record<string, unknown>): NonNullable<Envelope['attributes']> {
  const problems: PayloadProblem[] = []
  for (const name of new Set([...REQUIRED, ...Object.keys(given)])) {
    const message = faultOf(name, given[name])
    if (message) problems.push({ pointer: `/${name.slice(0, 100)}`, message })
  }
  if (problems.length > 0) throw new InvalidEvent(problems, 'deserialization')
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) as CloudEvent
}

export function readStructured(event: unknown): Envelope {
  if (!isJsonObject(event))
    throw invalid(
      '',
      `Expected one CloudEvent, as a JSON object${Array.isArray(event) ? ', but found an array' : ''}.`,
      'deserialization',
    )
  const { data, data_base64: base64, ...rest } = event
  const attributes = checkedAttributes(rest)
  if (base64 === undefined || base64 === null) return { attributes, data }
  if (data !== undefined && data !== null)
    throw invalid('/data_base64', 'An event has "data" or "data_base64", not both.', 'deserialization')
  if (typeof base64 !== 'string' || !/^[A-Za-z0-9+/]*={0,2}$/.test(base64))
    throw invalid('/data_base64', 'Expected base64.', 'deserialization')
  return { attributes, bytes: Buffer.from(base64, 'base64') }
}

/** `member` is the payload as it stands in the event, such as `"data":{}`. */
export function writeStructured({ data: _, ...attributes }: CloudEvent, member: string | undefined): Encoded {
  const text = JSON.stringify(attributes)
  return { headers: { 'content-type': STRUCTURED_TYPE }, value: member ? `${text.slice(0, -1)},${member}}` : text }
}

export function binaryHeaders(event: CloudEvent, prefix: string): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const name in event) {
    if (name !== 'data' && event[name] !== undefined)
      headers[name === 'datacontenttype' ? 'content-type' : prefix + name] = String(event[name])
  }
  return headers
}

/** A record's event in structured mode, with its payload as JSON, whatever the mode that the producer wrote. */
export function structured({ event }: { event: CloudEvent }): Encoded {
  return writeStructured(event, event.data === undefined ? undefined : `"data":${JSON.stringify(event.data)}`)
}

/** The same in binary mode. The prefix is `ce_` for Kafka, and empty for MQTT. */
export function binary({ event }: { event: CloudEvent }, prefix = 'ce_'): Encoded {
  return {
    headers: { 'content-type': 'application/json', ...binaryHeaders(event, prefix) },
    value: JSON.stringify(event.data),
  }
}
