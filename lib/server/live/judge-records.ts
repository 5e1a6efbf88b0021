import { isWithin } from '@/lib/formats/tagged-fields'
import { channelContractOf } from '@/lib/interchange/channel-contract'
import { type Check, CHECKS, type Fault, FAULTS } from '@/lib/live/conformance-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel as ChannelResource } from '@/lib/model/kinds/channel'
import { type CarriedEvent, Channel } from '@/lib/runtime/carried-event'
import type { Envelope } from '@/lib/runtime/cloud-event'
import { InvalidEvent, NotInContract } from '@/lib/runtime/errors'
import { isSealed } from '@/lib/runtime/keyring'
import type { ApprovedVersion } from '@/lib/runtime/payloads/approved-version'
import { firstValid, type Payload, readPayload } from '@/lib/runtime/read-payload'
import { readEnvelope, toBuffer } from '@/lib/runtime/read-record'
import { valueFor, type Variable } from '@/lib/runtime/template'
import { readMark, SCHEMA_ID_HEADER } from '@/lib/runtime/wire-format'
import type { FetchedRecord } from './kafka/cluster'

const MOST_OFFSETS = 20

/** A check that is absent could not be made, as an earlier one failed or the contract states nothing. */
type Verdict = Partial<Record<Check, Fault | 'passes'>> & { version?: ApprovedVersion }

export interface ConformanceReport {
  records: number
  conforming: number
  checks: { check: Check; passed: number; failed: number; unchecked: number }[]
  faults: { fault: Fault; check: Check; says: string; count: number; at: { partition: number; offset: number }[] }[]
  versions: { schema: string; version: number; isLatest: boolean; count: number }[]
}

function attempt<Result>(read: () => Result): Result | InvalidEvent {
  try {
    return read()
  } catch (error) {
    if (error instanceof InvalidEvent) return error
    // What a decoder throws may quote the record, so it reaches neither the caller nor the log.
    return new InvalidEvent([], 'deserialization')
  }
}

function keyVerdict(
  { key: template, listed }: CarriedEvent,
  { version, data }: Payload,
  key: Uint8Array | null,
): Verdict['key'] {
  if (!template) return undefined
  if (!key) return 'no-key'
  // A key that a registry's serializer wrote is no text.
  if (key[0] === 0) return undefined
  // An encrypted field has a pseudonym there.
  const valueOf = (variable: Variable): string | undefined => {
    const value = valueFor(variable, version, data)
    return isSealed(value) || listed.some((path) => isWithin(variable.name, path)) ? undefined : value
  }
  const matches = attempt(() => template.matches(toBuffer(key).toString(), valueOf))
  return matches instanceof InvalidEvent ? undefined : matches ? 'passes' : 'wrong-key'
}

const schemaVerdict = (version: ApprovedVersion): Verdict => ({
  version,
  schema: version.terms.deleted ? 'deleted-schema' : 'passes',
})

function contentVerdict(
  events: CarriedEvent[],
  envelope: Envelope,
  header: Buffer | undefined,
  key: Uint8Array | null,
): Verdict {
  const read = attempt(() =>
    firstValid(events, (event) => [event, readPayload(event, envelope, { header, mayBeOld: true })] as const),
  )
  if (!(read instanceof InvalidEvent)) {
    const [event, payload] = read
    return {
      ...(payload.version && schemaVerdict(payload.version)),
      payload: 'passes',
      key: keyVerdict(event, payload, key),
    }
  }
  const payload = read.failureClass === 'deserialization' ? 'undecodable' : 'invalid'
  const marked = header ?? (envelope.bytes?.[0] === 0 ? envelope.bytes : undefined)
  const mark = marked && readMark(marked)
  const histories = mark ? events.flatMap(({ schemas }) => schemas) : []
  const version = attempt(() => histories.map((history) => mark && history.find(mark.names)).find(Boolean))
  if (version && !(version instanceof InvalidEvent)) return { ...schemaVerdict(version), payload }
  if (read instanceof NotInContract) return { schema: 'foreign-schema' }
  const isUnnamed = envelope.bytes && !envelope.attributes && events.every(({ terms }) => terms.usesRegistry)
  return isUnnamed ? { schema: 'unnamed-schema' } : { payload }
}

function verdictOn(channel: Channel, { key, value, headers: all }: FetchedRecord): Verdict {
  const headers = new Map(all.map(([name, held]) => [name.toLowerCase(), held ? toBuffer(held) : undefined]))
  const envelope = attempt(() => readEnvelope(value ? toBuffer(value) : undefined, headers, 'kafka'))
  if (envelope instanceof InvalidEvent) return { envelope: 'bad-envelope' }
  const { attributes } = envelope
  const events = attempt(() => (attributes ? channel.ofType(attributes.type) : channel.events))
  if (events instanceof InvalidEvent) return { envelope: 'foreign-type' }
  const content = contentVerdict(events, envelope, headers.get(SCHEMA_ID_HEADER), key)
  // A tombstone needs no envelope.
  if (!attributes) return { ...content, envelope: !value && channel.contract.compacted ? undefined : 'no-envelope' }
  return { ...content, envelope: events.every(({ terms }) => terms.retired) ? 'retired-type' : 'passes' }
}

/** The report is made of counts, offsets and the catalog's own names, and of nothing that a record holds. */
export function judgeRecords(catalog: Catalog, resource: ChannelResource, records: FetchedRecord[]): ConformanceReport {
  const channel = new Channel(channelContractOf(catalog, resource))
  const checks = CHECKS.map((check) => ({ check, passed: 0, failed: 0, unchecked: 0 }))
  const faults = new Map<Fault, ConformanceReport['faults'][number]>()
  const versions = new Map<ApprovedVersion, number>()
  let conforming = 0
  for (const record of records) {
    const verdict = verdictOn(channel, record)
    if (verdict.version) versions.set(verdict.version, (versions.get(verdict.version) ?? 0) + 1)
    if (CHECKS.every((check) => (verdict[check] ?? 'passes') === 'passes')) conforming++
    for (const counts of checks) {
      const outcome = verdict[counts.check]
      counts[!outcome ? 'unchecked' : outcome === 'passes' ? 'passed' : 'failed']++
      if (!outcome || outcome === 'passes') continue
      const fault = faults.get(outcome) ?? { fault: outcome, ...FAULTS[outcome], count: 0, at: [] }
      if (fault.count++ < MOST_OFFSETS) fault.at.push({ partition: record.partition, offset: record.offset })
      faults.set(outcome, fault)
    }
  }
  return {
    records: records.length,
    conforming,
    checks,
    faults: [...faults.values()].sort((first, second) => second.count - first.count),
    versions: Array.from(versions, ([{ schema, terms }, count]) => ({
      schema: schema.name,
      version: terms.version,
      isLatest: terms.version === catalog.versionsOf(schema.name).at(-1)?.version,
      count,
    })).sort((first, second) => second.count - first.count),
  }
}
