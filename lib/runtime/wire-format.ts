// Confluent's wire format: a zero byte and the schema's id before the payload, or its guid in a header.
import type { ContractVersion } from '@/lib/interchange/contract-terms'
import { invalid } from './errors'
import type { ApprovedVersion } from './payloads/approved-version'
import { asBuffer } from './payloads/plain-value'

export const SCHEMA_ID_HEADER = '__value_schema_id'
const [ID_SIZE, GUID_SIZE] = [5, 17]

export interface SchemaMark {
  /** For messages, such as `id 7`. */
  label: string
  names(version: ContractVersion): boolean
  /** What follows the id or the guid. */
  rest: Uint8Array
}

const hexOf = (guid: string | undefined): string | undefined => guid?.replaceAll('-', '').toLowerCase()

function unregistered({ label }: ApprovedVersion): never {
  throw invalid('/data', `The contract has no registry id for ${label}, so it cannot be sent in the wire format.`)
}

export function withIdPrefix(version: ApprovedVersion, payload: Uint8Array): Buffer {
  const prefix = Buffer.alloc(ID_SIZE)
  prefix.writeUInt32BE(version.terms.id ?? unregistered(version), 1)
  return Buffer.concat([prefix, version.preamble, payload])
}

export function guidHeader(version: ApprovedVersion): Buffer {
  return Buffer.concat([
    Buffer.from(`01${hexOf(version.terms.guid) ?? unregistered(version)}`, 'hex'),
    version.preamble,
  ])
}

export function guidMark(guid: string, rest: Uint8Array = new Uint8Array()): SchemaMark {
  const hex = hexOf(guid)
  return { label: `guid ${guid.slice(0, 40)}`, names: (version) => hexOf(version.guid) === hex, rest }
}

/** The id or the guid that some bytes start with. */
export function readMark(bytes: Uint8Array): SchemaMark | undefined {
  if (bytes[0] === 1 && bytes.length >= GUID_SIZE)
    return guidMark(asBuffer(bytes).toString('hex', 1, GUID_SIZE), bytes.subarray(GUID_SIZE))
  if (bytes[0] !== 0 || bytes.length < ID_SIZE) return undefined
  const id = asBuffer(bytes).readUInt32BE(1)
  return { label: `id ${id}`, names: (version) => version.id === id, rest: bytes.subarray(ID_SIZE) }
}
