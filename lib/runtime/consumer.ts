import type { ContractConsumer } from '@/lib/interchange/contract-terms'
import type { FailureClass } from '@/lib/model/failure-classes'
import type { CarriedEvent, Channel } from './carried-event'
import type { CloudEvent } from './cloud-event'
import { contractsFor, type ContractOptions } from './contract-cache'
import { deadLetter, type DeadLetter, type DeadLetterOptions, type Failure } from './dead-letters'
import { BusinessRuleViolation, invalid, InvalidEvent } from './errors'
import { Keyring, type EncryptionKey } from './keyring'
import { detachedIn, openFields, withoutStandIns, type Detached } from './open-fields'
import { firstValid, readPayload, type Payload } from './read-payload'
import { headersOf, readEnvelope, toBuffer, type IncomingRecord } from './read-record'
import { SCHEMA_ID_HEADER } from './wire-format'

export type ConsumerOptions = ContractOptions &
  DeadLetterOptions & {
    /** Whose entry in the catalog gives the events, the schema version and the dead-letter channel. */
    service?: string
    /** For a service that consumes one channel in several groups. */
    group?: string
    /** Without any, encrypted fields stay so. */
    keys?: readonly EncryptionKey[]
  }

/** A record that is no CloudEvent has only `type`, which follows from its schema, and `data`. */
export type ReceivedEvent<Data = unknown> = Partial<CloudEvent<Data>> & { type: string; data: Data }

export type Outcome =
  | { status: 'handled' }
  /** It is an event that the service does not declare that it uses. */
  | { status: 'skipped' }
  | { status: 'dead-lettered'; failureClass: FailureClass; error: Error; letter: DeadLetter }

export interface Consumer {
  /** Decodes, validates and decrypts a record. Throws `InvalidEvent`. */
  read<Data = unknown>(record: IncomingRecord): Promise<ReceivedEvent<Data>>
  /** Once it resolves, the record's offset may be committed. If it throws, the record is still to be dealt with. */
  handle<Data = unknown>(record: IncomingRecord, handler: (event: ReceivedEvent<Data>) => unknown): Promise<Outcome>
}

/** A record with no type is of the one event whose schema reads it. */
function identify(events: CarriedEvent[], read: (event: CarriedEvent) => Payload): [CarriedEvent, Payload] {
  const [event, payload] = firstValid(events, (candidate) => [candidate, read(candidate)] as const)
  const fits = (rival: CarriedEvent): boolean => {
    try {
      return rival.terms.type !== event.terms.type && !!read(rival)
    } catch (error) {
      if (error instanceof InvalidEvent) return false
      throw error
    }
  }
  if (!events.slice(events.indexOf(event) + 1).some(fits)) return [event, payload]
  throw invalid('/type', 'It is no CloudEvent, and its payload fits several events of the channel.')
}

class RecordReader {
  private readonly keyring: Keyring

  constructor(private readonly options: ConsumerOptions) {
    this.keyring = new Keyring(options.keys ?? [])
  }

  consumerIn({ contract }: Channel): ContractConsumer {
    const { service, group } = this.options
    if (service === undefined) return { service: 'a consumer with no "service"' }
    const found = contract.consumers?.find(
      (entry) => entry.service === service && (group === undefined || group === entry.group),
    )
    if (found) return found
    throw new Error(
      `The catalog does not say that ${service} consumes ${contract.channel}${group ? ` in the group ${group}` : ''}.`,
    )
  }

  /** With `skips`, undefined for an event that the service does not use. */
  read(channel: Channel, record: IncomingRecord, skips: boolean, isNewest: boolean): ReceivedEvent | undefined {
    const { events: used, version } = this.consumerIn(channel)
    const isUsed = ({ terms }: CarriedEvent): boolean => !skips || (used?.includes(terms.name) ?? true)
    const headers = new Map(headersOf(record).map(([name, values]) => [name.toLowerCase(), values.at(-1)]))
    const value = record.value === undefined || record.value === null ? undefined : toBuffer(record.value)
    const envelope = readEnvelope(value, headers, channel.contract.protocol)
    const candidates = envelope.attributes ? channel.ofType(envelope.attributes.type) : channel.events
    if (candidates.length > 0 && !candidates.some(isUsed)) return undefined

    const read = (event: CarriedEvent): Payload =>
      readPayload(event, envelope, { header: headers.get(SCHEMA_ID_HEADER), mayBeOld: true, isNewest })
    // A bare tombstone deletes its key, whichever event last had it.
    const [event, payload] = identify(
      !value && !envelope.attributes ? candidates.filter(isUsed).slice(0, 1) : candidates,
      read,
    )
    if (!envelope.attributes && !isUsed(event)) return undefined
    return {
      ...envelope.attributes,
      type: event.terms.type,
      data: this.forReader(event, payload, detachedIn(envelope), version),
    } as ReceivedEvent
  }

  private forReader(
    event: CarriedEvent,
    { version: writer, data, isDecoded }: Payload,
    detached: Detached,
    pinned: number | undefined,
  ): unknown {
    if (!writer) return data
    const { keyring } = this
    const history = event.schemas.find(({ schema }) => schema === writer.schema)
    const latest = history?.find(({ version }) => version === pinned) ?? history?.find(({ deleted }) => !deleted)
    const reader = latest?.terms.source.format === writer.terms.source.format ? latest : writer
    const protection = {
      type: event.terms.type,
      version: writer,
      paths: event.protectedIn(writer),
      listed: event.listedIn(writer),
      keyring,
    }
    try {
      const opened = keyring.isEmpty ? data : openFields(protection, isDecoded ? data : writer.complete(data), detached)
      const read = reader === writer && isDecoded ? opened : writer.readBy(reader, opened)
      return keyring.isEmpty ? withoutStandIns(reader, read, detached) : read
    } catch (error) {
      if (error instanceof InvalidEvent) throw error
      // Once it is decrypted, the cause could quote a secret.
      const cause = keyring.isEmpty ? `: ${(error as Error).message}` : '.'
      throw invalid(
        '/data',
        `It was written with ${writer.label}, and version ${reader.terms.version} cannot read it${cause}`,
      )
    }
  }
}

export function createConsumer(options: ConsumerOptions): Consumer {
  const contracts = contractsFor(options)
  const reader = new RecordReader(options)

  const read = (record: IncomingRecord, skips: boolean): Promise<ReceivedEvent | undefined> =>
    contracts.use((channel, isNewest) => reader.read(channel, record, skips, isNewest))

  const route = async (record: IncomingRecord, error: Failure): Promise<Outcome> => {
    const letter = await deadLetter(
      record,
      await contracts.use((channel) => reader.consumerIn(channel)),
      error,
      options,
    )
    return { status: 'dead-lettered', failureClass: error.failureClass, error, letter }
  }

  return {
    read: (record) => read(record, false) as never,
    async handle(record, handler) {
      let event: ReceivedEvent | undefined
      try {
        event = await read(record, true)
      } catch (error) {
        if (error instanceof InvalidEvent) return route(record, error)
        throw error
      }
      if (!event) return { status: 'skipped' }
      try {
        await handler(event as never)
      } catch (error) {
        // Any other error may pass, as when a database is down, so the record is tried again.
        if (error instanceof BusinessRuleViolation) return route(record, error)
        throw error
      }
      return { status: 'handled' }
    },
  }
}
