// What `evseal validate` and its endpoint run, for producers in other languages.
import type { PayloadProblem } from '@/lib/formats/format'
import { nearestName } from '@/lib/formats/problems'
import { isWithin } from '@/lib/formats/tagged-fields'
import { channelContractOf, contractOf } from '@/lib/interchange/channel-contract'
import { deliveriesOf } from '@/lib/interchange/generate/deliveries'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel as ChannelResource } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import { appendTo } from '@/lib/model/list-map'
import { channelsOfEvent } from '@/lib/model/topology'
import { Channel, type CarriedEvent } from './carried-event'
import { readStructured, type Envelope } from './cloud-event'
import { invalid, InvalidEvent } from './errors'
import { isSealed } from './keyring'
import { detachedIn, exposedIn } from './open-fields'
import { firstValid, readPayload, type Payload } from './read-payload'
import { valueFor, type Variable } from './template'

export interface Verdict {
  /** Empty for a valid event. */
  problems: PayloadProblem[]
  /** Its text is not JSON. */
  unreadable?: boolean
}

function templateProblems(
  name: 'source' | 'subject',
  event: CarriedEvent,
  { attributes }: Envelope,
  { version, data }: Payload,
): PayloadProblem[] {
  const [template, text] = [event[name], attributes?.[name]]
  if (!template) return []
  // An encrypted field has a pseudonym there.
  const valueOf = (variable: Variable): string | undefined => {
    const value = valueFor(variable, version, data)
    return isSealed(value) || event.listed.some((path) => isWithin(variable.name, path)) ? undefined : value
  }
  const escaped = (variable: Variable): string | undefined => {
    const value = valueOf(variable)
    return value && encodeURIComponent(value.toWellFormed())
  }
  if (text !== undefined && (template.matches(text, valueOf) || template.matches(text, escaped))) return []
  const filled =
    template.start +
    template.variables.map((variable) => (valueOf(variable) ?? `{${variable.name}}`) + variable.after).join('')
  const found = text === undefined ? 'none' : JSON.stringify(text.slice(0, 200))
  return [
    {
      pointer: `/${name}`,
      message: `Expected the ${name} ${JSON.stringify(filled.slice(0, 200))}, but found ${found}.`,
    },
  ]
}

function checkOn(event: CarriedEvent, envelope: Envelope): void {
  const { terms, contract, listed } = event
  if (terms.retired) throw invalid('/type', `${terms.type} is retired on ${contract.channel ?? 'every channel'}.`)
  const payload = readPayload(event, envelope)
  const { version, data, isDecoded } = payload
  if (version?.terms.deleted) throw invalid('/dataschema', `It names ${version.label}, which has been deleted.`)
  try {
    // As a producer does, this finds what the schema allows but the encoding cannot hold.
    if (version && !isDecoded && version.contentType !== 'application/json') version.toBytes(data)
  } catch (error) {
    throw invalid('/data', `It cannot be written with ${version?.label}: ${(error as Error).message}`)
  }
  const problems = [
    ...templateProblems('source', event, envelope, payload),
    ...templateProblems('subject', event, envelope, payload),
    ...(version && listed.length > 0
      ? exposedIn(version, data, event.listedIn(version), detachedIn(envelope))
      : []
    ).map((path) => ({
      pointer: '/data',
      message: `"${path}" is in the clear, but ${contract.channel} lists it in encryptedFields.`,
    })),
  ]
  if (problems.length > 0) throw new InvalidEvent(problems)
}

/** Checks structured CloudEvents against one catalog. Each contract is built when an event first needs it. */
export class EventChecker {
  private readonly channels = new Map<ChannelResource | Event, Channel>()
  private readonly byType = new Map<string, Event[]>()

  constructor(private readonly catalog: Catalog) {
    for (const event of catalog.all('Event')) {
      const type = event.type ?? event.name
      appendTo(this.byType, type, event)
    }
  }

  /** `given` is an event, or its JSON text. With no channel, it has to be valid on one of those that carry it. */
  check(given: unknown, channel?: ChannelResource): Verdict {
    let event = given
    try {
      if (typeof given === 'string') event = JSON.parse(given)
    } catch (error) {
      return { problems: [{ pointer: '', message: `It is not JSON: ${(error as Error).message}` }], unreadable: true }
    }
    try {
      const envelope = readStructured(event)
      const type = envelope.attributes?.type ?? ''
      const carriers = channel ? [this.opened(channel)] : this.carriersOf(type)
      firstValid(
        carriers.flatMap((carrier) => carrier.ofType(type)),
        (carried) => checkOn(carried, envelope),
      )
      return { problems: [] }
    } catch (error) {
      if (error instanceof InvalidEvent) return { problems: error.problems }
      throw error
    }
  }

  private carriersOf(type: string): Channel[] {
    const events = this.byType.get(type)
    if (!events) {
      const meant = nearestName(type, [...this.byType.keys()])
      throw invalid(
        '/type',
        `The catalog has no event of the type ${JSON.stringify(type.slice(0, 200))}.${meant ? ` Did you mean "${meant}"?` : ''}`,
      )
    }
    return events.flatMap((event) => {
      const channels = channelsOfEvent(this.catalog, event.name)
      return (channels.length > 0 ? channels : [event]).map((carrier) => this.opened(carrier))
    })
  }

  private opened(carrier: ChannelResource | Event): Channel {
    const { catalog, channels } = this
    if (!channels.has(carrier)) {
      const contract =
        carrier.kind === 'Channel'
          ? channelContractOf(catalog, carrier)
          : contractOf(catalog, undefined, deliveriesOf(catalog, carrier))
      channels.set(carrier, new Channel(contract))
    }
    return channels.get(carrier) as Channel
  }
}
