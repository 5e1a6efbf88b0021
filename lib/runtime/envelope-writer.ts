import { createHmac, randomUUID } from 'node:crypto'
import type { CarriedEvent } from './carried-event'
import { checkedAttributes, CONTROL, CORE_ATTRIBUTES, type CloudEvent } from './cloud-event'
import { invalid, UnprotectedField } from './errors'
import { Keyring, type EncryptionKey } from './keyring'
import type { ApprovedVersion } from './payloads/approved-version'
import { DETACHED_ATTRIBUTE, sealFields, type Sealed } from './seal-fields'
import { asText, valueFor, type Template, type Variable } from './template'

export interface ProtectionOptions {
  /** The first encrypts. */
  keys?: readonly EncryptionKey[]
  /** `tagged`, the default, encrypts each tagged field and the channel's `encryptedFields`. `listed` encrypts only the latter. */
  encrypt?: 'tagged' | 'listed'
  /** Where a key, subject or topic names an encrypted field, it gets that value's HMAC under this. Changing it moves keys to other partitions. */
  pseudonymKey?: Uint8Array
}

export interface EventDetails {
  /** Values for the templates, ahead of those in the payload. */
  variables?: Readonly<Record<string, string | number | bigint | undefined>>
  /** Give the same id to a retry, so that consumers can tell it for one. */
  id?: string
  time?: Date | string
  extensions?: Readonly<Record<string, string | number | boolean>>
  /** The approved schema version to write with. The default is the latest. */
  version?: number
}

/** A valid event, and where it goes. */
export interface Addressed {
  event: CloudEvent
  topic: string
  key?: string
  version?: ApprovedVersion
}

interface Filling {
  carried: CarriedEvent
  variables: EventDetails['variables']
  version: ApprovedVersion | undefined
  payload: unknown
  sealed: Sealed | undefined
}

const clock = { millis: 0, text: '' }

/** Formatting a time costs more than checking a payload, and many events share a millisecond. */
function now(): string {
  const millis = Date.now()
  if (millis !== clock.millis) Object.assign(clock, { millis, text: new Date(millis).toISOString() })
  return clock.text
}

/** In an MQTT topic, a value stays one level, and is no wildcard. */
const oneLevel = (text: string): string => text.replace(/[%/+#\0]/g, encodeURIComponent)

/** Checks a payload, encrypts its fields, and puts it in its envelope. */
export class EnvelopeWriter {
  private readonly keyring: Keyring

  constructor(private readonly options: ProtectionOptions) {
    this.keyring = new Keyring(options.keys ?? [])
    const { pseudonymKey } = options
    if (pseudonymKey && !(pseudonymKey.length >= 16))
      throw new TypeError('The pseudonymKey has to be at least 16 random bytes.')
  }

  write(carried: CarriedEvent, data: unknown, details?: EventDetails): Addressed {
    const { terms, contract } = carried
    if (terms.retired) throw invalid('/type', `${terms.type} is retired on ${contract.channel ?? 'every channel'}.`)
    const isEmpty = (data === undefined || data === null) && (contract.compacted || carried.schemas.length === 0)
    const version = isEmpty ? undefined : carried.schemas[0]?.approved(details?.version)
    if (!version && !isEmpty)
      throw invalid('/data', `${terms.type} has no schema, so no payload can be checked for it.`)
    let payload = version?.checked(data)
    version?.checkPresence(payload)
    version?.checkMeaning(payload)

    let sealed: Sealed | undefined
    const paths =
      version && (this.options.encrypt === 'listed' ? carried.listedIn(version) : carried.protectedIn(version))
    if (version && paths?.length) {
      payload = version.complete(payload)
      const listed = carried.listedIn(version)
      sealed = sealFields({ type: terms.type, version, paths, listed, keyring: this.keyring }, payload)
    }
    const filling = { carried, variables: details?.variables, version, payload, sealed }
    const event: CloudEvent = {
      specversion: '1.0',
      id: details?.id ?? randomUUID(),
      type: terms.type,
      source: this.fill(carried.source, filling),
      subject: carried.subject && this.fill(carried.subject, filling),
      time: now(),
      datacontenttype: version && (terms.contentType ?? version.contentType),
      dataschema: undefined,
      data: sealed ? sealed.payload : payload,
    }
    if (sealed?.detached) event[DETACHED_ATTRIBUTE] = sealed.detached
    if (details && (details.id ?? details.time ?? details.extensions) !== undefined) addDetails(event, details)
    else if (CONTROL.test(event.source) || CONTROL.test(event.subject ?? '')) checkEnvelope(event)
    const topic = carried.topic
      ? this.fill(carried.topic, filling, contract.protocol === 'mqtt' ? oneLevel : undefined)
      : ''
    return { event, topic, key: carried.key && this.fill(carried.key, filling), version }
  }

  private fill({ start, variables }: Template, filling: Filling, escape?: (text: string) => string): string {
    let text = start
    for (const variable of variables) {
      const value = asText(filling.variables?.[variable.name]) ?? this.fromPayload(variable, filling)
      text += (escape ? escape(value) : value) + variable.after
    }
    return text
  }

  private fromPayload(variable: Variable, { carried, version, payload, sealed }: Filling): string {
    const value = valueFor(variable, version, payload)
    const { type } = carried.terms
    if (value === undefined) throw invalid('', `${type} needs a value for {${variable.name}}.`)
    // A stand-in may happen to be the value, and a key must not depend on that.
    if (!sealed || (!sealed.hidden.has(variable.name) && value === valueFor(variable, version, sealed.payload)))
      return value
    const { pseudonymKey } = this.options
    if (pseudonymKey) return createHmac('sha256', pseudonymKey).update(value).digest('hex').slice(0, 32)
    throw new UnprotectedField(
      `${type} was not sent: {${variable.name}} is encrypted in the payload, and would be in the clear outside it. Give the producer a "pseudonymKey", or a stand-in under "variables".`,
    )
  }
}

function checkEnvelope({ data: _, ...attributes }: CloudEvent): void {
  checkedAttributes(attributes)
}

function addDetails(event: CloudEvent, { time, extensions = {} }: EventDetails): void {
  const taken = Object.keys(extensions).find(
    (name) => name === 'data' || name === DETACHED_ATTRIBUTE || CORE_ATTRIBUTES.includes(name),
  )
  if (taken) throw invalid(`/${taken}`, `"${taken}" is the runtime's to set.`)
  if (time !== undefined) event.time = time instanceof Date ? (time.toJSON() ?? String(time)) : time
  checkEnvelope({ ...event, ...extensions })
  Object.assign(event, extensions)
}
