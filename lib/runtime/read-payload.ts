// Finds the version that wrote a payload, and reads and validates it with that.
import type { ContractVersion } from '@/lib/interchange/contract-terms'
import { CONTENT_TYPES } from '@/lib/model/content-type'
import type { CarriedEvent } from './carried-event'
import { GUID_URN, isJsonType, type Envelope } from './cloud-event'
import { invalid, InvalidEvent, NotInContract } from './errors'
import { utf8, type ApprovedVersion } from './payloads/approved-version'
import type { SchemaHistory } from './payloads/schema-history'
import { guidMark, readMark, type SchemaMark } from './wire-format'

export interface Payload {
  /** Absent for an event that has no payload. */
  version?: ApprovedVersion
  data: unknown
  /** Whether it came from the format's own encoding, and so is as a reader of that version gets it. */
  isDecoded?: boolean
}

export interface Reading {
  /** The `__value_schema_id` header. */
  header?: Uint8Array
  /** Whether a JSON payload that names no version may be of any, as a stored one may. Else it is of the latest. */
  mayBeOld?: boolean
  /** False where the contract is from a cache. */
  isNewest?: boolean
}

/** The first attempt that raises no `InvalidEvent`. If all do, the first of those is thrown. */
export function firstValid<Option, Result>(options: Iterable<Option>, attempt: (option: Option) => Result): Result {
  let first: InvalidEvent | undefined
  for (const option of options) {
    try {
      return attempt(option)
    } catch (error) {
      if (!(error instanceof InvalidEvent)) throw error
      first ??= error
    }
  }
  throw first ?? new NotInContract([{ pointer: '', message: 'The contract has nothing to check it against.' }])
}

function read(version: ApprovedVersion, isDecoded: boolean, decode: () => unknown): Payload {
  let decoded: unknown
  try {
    decoded = decode()
  } catch (error) {
    if (error instanceof InvalidEvent) throw error
    throw invalid('/data', `It cannot be read with ${version.label}: ${(error as Error).message}`, 'deserialization')
  }
  const data = version.checked(decoded)
  version.checkPresence(data)
  return { version, data, isDecoded }
}

function readUnframed(
  version: ApprovedVersion,
  { attributes, bytes, data }: Envelope,
  contentType = version.contentType,
): Payload {
  if (!bytes) return read(version, false, () => data)
  const isJson = isJsonType(attributes?.datacontenttype ?? contentType)
  return read(version, !isJson, () => (isJson ? version.fromJson(utf8(bytes)) : version.fromBytes(bytes)))
}

function find({ schemas }: CarriedEvent, { names }: SchemaMark): ApprovedVersion | undefined {
  for (const history of schemas) {
    const version = history.find(names)
    if (version) return version
  }
  return undefined
}

function writerOf(event: CarriedEvent, mark: SchemaMark): ApprovedVersion {
  const version = find(event, mark)
  if (version) return version
  throw new NotInContract([
    { pointer: '/data', message: `The schema with ${mark.label} is no approved version for ${event.terms.type}.` },
  ])
}

/** Avro's bytes often decode under the wrong version too, so only text is tried with older ones. */
function* unnamedVersions(
  schemas: SchemaHistory[],
  mayBeOld: boolean,
): Generator<[SchemaHistory, ContractVersion | undefined]> {
  for (const history of schemas) yield [history, undefined]
  if (mayBeOld)
    for (const history of schemas) for (const terms of history.schema.versions.toReversed()) yield [history, terms]
}

function defaultTypeOf({ schemas: [history] }: CarriedEvent): string {
  const format = history?.schema.versions.at(-1)?.source.format
  return format ? CONTENT_TYPES[format] : ''
}

/** Throws `InvalidEvent`. */
export function readPayload(
  event: CarriedEvent,
  envelope: Envelope,
  { header, mayBeOld = false, isNewest = true }: Reading = {},
): Payload {
  const { attributes, bytes, data } = envelope
  const { type, usesRegistry, contentType } = event.terms
  const isEmpty = !bytes && (data === undefined || data === null)
  if (isEmpty && (event.schemas.length === 0 || event.contract.compacted)) return { data: null }
  if (event.schemas.length === 0) throw invalid('/data', `${type} has no schema, so no payload can be checked for it.`)
  if (!bytes && data === undefined) throw invalid('/data', `${type} needs a payload.`)

  if (header && bytes) {
    const mark = readMark(header)
    if (!mark) throw invalid('', 'The header that names its schema holds no id or guid.', 'deserialization')
    const version = writerOf(event, mark)
    return read(version, true, () => (version.withoutPreamble(mark.rest), version.fromBytes(bytes)))
  }
  if (attributes?.dataschema?.startsWith(GUID_URN))
    return readUnframed(writerOf(event, guidMark(attributes.dataschema.slice(GUID_URN.length))), envelope, contentType)

  const isText = !bytes || isJsonType(attributes?.datacontenttype ?? contentType ?? defaultTypeOf(event))
  const bare = (): Payload =>
    firstValid(unnamedVersions(event.schemas, mayBeOld && isText), ([history, terms]) =>
      readUnframed(
        terms ? history.open(terms) : history.approved(),
        envelope,
        history === event.schemas[0] ? contentType : undefined,
      ),
    )
  const mayBeBare = attributes !== undefined || isText || !usesRegistry
  const prefix = bytes?.[0] === 0 ? readMark(bytes) : undefined
  if (!prefix && mayBeBare) return bare()
  if (!prefix) throw invalid('', "It is neither a CloudEvent nor in Confluent's wire format.", 'deserialization')

  const framed = (): Payload => {
    const version = writerOf(event, prefix)
    return read(version, true, () => version.fromBytes(version.withoutPreamble(prefix.rest)))
  }
  // Bare Avro can start with a zero too. An unknown id is taken for that only once no newer contract can know it.
  if (!mayBeBare || (usesRegistry && !isNewest && !find(event, prefix))) return framed()
  return firstValid(usesRegistry || isText ? [framed, bare] : [bare, framed], (attempt) => attempt())
}
