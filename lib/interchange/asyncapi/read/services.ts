import type { Catalog } from '@/lib/model/catalog'
import type { ReadResource } from '@/lib/model/catalog-input'
import { isSame } from '@/lib/model/digest'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Consumption, Service } from '@/lib/model/kinds/service'
import { countsOf } from '@/lib/model/tally'
import { firstFreeName } from '../../names'
import { Index, located, over, putFirst } from './claims'
import type { ApiDocument, ApiUse } from './document'
import { eventsOf, serviceOf } from './usage'

const sorted = (texts: string[]): string[] => [...new Set(texts)].sort()

/** A service has its document's title. Of two with one title, the later is told apart by its file. */
export function nameServices(documents: readonly ApiDocument[], published: Catalog): void {
  const taken = new Set<string>()
  // As little of the path as will do, since the rest depends on where the command was run.
  const candidatesOf = ({ name, path }: ApiDocument): string[] => {
    const steps = path
      .replace(/([._-]asyncapi)?\.\w+$/i, '')
      .split('/')
      .filter((step) => step && step !== '..')
    return [name, ...steps.map((_, index) => `${name} (${steps.slice(-index - 1).join('/')})`)]
  }
  const services = documents.filter(({ isService }) => isService)
  const titles = countsOf(services.map(({ name }) => name))
  // A document that comes alone may once have come with its namesake.
  const qualified = (document: ApiDocument): string | undefined =>
    candidatesOf(document).findLast(
      (name, index) =>
        index > 0 && titles.get(document.name) === 1 && !taken.has(name) && published.get('Service', name),
    )
  for (const document of services) {
    document.name = qualified(document) ?? firstFreeName(candidatesOf(document), (name) => !taken.has(name))
    taken.add(document.name)
  }
}

/** A service's entries for one channel. The published ones stay as they are while they say the same. */
function entriesFor(channel: Channel, uses: ApiUse[], before: Consumption[]): Consumption[] {
  const groups = new Set(uses.map(({ action, group }) => (action === 'receive' ? group : undefined)))
  const said = Array.from(groups, (group): Consumption => {
    const messages = uses.filter((use) => use.action === 'send' || use.group === group).flatMap((use) => use.messages)
    const events = [...new Set(messages.flatMap(({ name }) => name ?? []))]
    // Only events can be listed, and a dead-letter channel may list none itself.
    const isAll = events.length === 0 || events.some((event) => !eventsOf(channel).includes(event))
    return over({}, { channel: channel.name, events: isAll ? undefined : events, group })
  })
  const hasGroups = said.some(({ group }) => group !== undefined)
  const meaning = (entries: Consumption[]): string[] =>
    sorted(
      entries.flatMap((entry) =>
        ['', ...eventsOf(channel, entry)].map((event) => `${hasGroups && entry.group} ${event}`),
      ),
    )
  if (before.length > 0 && isSame(meaning(before), meaning(said))) return before
  return said.map((entry) => {
    const { events: _, ...unsaid } = before.find(({ group }) => group === entry.group) ?? before[0] ?? entry
    return over<Consumption>(unsaid, entry)
  })
}

export function readService(
  document: ApiDocument,
  channels: ReadonlyMap<string, Channel>,
  published: Catalog,
): ReadResource {
  const {
    produces: produced = [],
    consumes: consumed = [],
    ...unsaid
  } = serviceOf(published, document) ?? ({} as Partial<Service>)
  const deadLetters = new Map(document.uses.map(({ deadLettersOf, channel }) => [deadLettersOf, channel.name]))
  // A document that is not an export cannot mark its dead letters, so they look like any other message that it sends.
  const isDeadLetter = ({ deadLettersOf, channel: { name } }: ApiUse): boolean =>
    deadLettersOf !== undefined ||
    (consumed.some(({ deadLetter }) => deadLetter?.channel === name) &&
      !produced.some(({ channel }) => channel === name))

  const side = (action: ApiUse['action'], before: Consumption[]): Consumption[] => {
    const uses = new Index<ApiUse>()
    const own = document.uses.filter((use) => use.action === action && !(action === 'send' && isDeadLetter(use)))
    for (const use of own) uses.add(use.channel.name, use)
    const entries = [...new Set(own.map(({ channel }) => channel.name))].flatMap((name) => {
      const channel = channels.get(name ?? '')
      const earlier = before.filter((entry) => entry.channel === name)
      return channel ? entriesFor(channel, uses.get(name), earlier) : []
    })
    const rank = (entry: Consumption): number =>
      before.includes(entry) ? before.indexOf(entry) : before.findIndex(({ channel }) => channel === entry.channel)
    return putFirst(
      entries.sort((first, second) => rank(first) - rank(second)),
      (entry) => rank(entry) >= 0,
    )
  }
  const produces = side('send', produced)
  const consumes = side('receive', consumed).map((entry) => {
    const channel = deadLetters.get(entry.channel)
    return channel === undefined || consumed.includes(entry)
      ? entry
      : { ...entry, deadLetter: { ...entry.deadLetter, channel } }
  })

  const service = over<Service>(unsaid, {
    kind: 'Service',
    name: document.name,
    description: document.part.get('info', 'description').text,
    produces: produces.length > 0 ? produces : undefined,
    consumes: consumes.length > 0 ? consumes : undefined,
  })
  return located(service, (key, pointer) => {
    const [action, entries] = key === 'produces' ? ['send', produces] : ['receive', consumes]
    const name = entries[Number(pointer.split('/')[2])]?.channel
    const use = document.uses.find((candidate) => candidate.action === action && candidate.channel.name === name)
    return (use?.part ?? document.part.get('info', 'title')).place
  })
}
