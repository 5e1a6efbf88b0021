import type { Catalog } from '@/lib/model/catalog'
import { type JsonObject, toPointer } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'
import type { ManifestOrigin } from '@/lib/model/kinds/xregistry-origin'
import { appendTo } from '@/lib/model/list-map'
import { Draft } from './draft'
import { setAt } from './exact-json'
import type { Message } from './manifest'
import { CLOUDEVENTS } from './vocabulary'

/** Keeps one message that defines each event, its home, in the event's group. */
export class EventWriter {
  /** By the pointer of each of their messages. */
  readonly events = new Map<string, Event>()
  readonly homes = new Map<Event, string>()
  /** The homes that were added, by the pointer of their group. */
  readonly newHomes = new Map<string, string[]>()

  constructor(
    catalog: Catalog,
    private readonly draft: Draft,
    bindings: ManifestOrigin['events'],
  ) {
    for (const { name, at } of bindings) {
      const event = catalog.get('Event', name)
      const home = draft.stored.messages.get(at[0] ?? '')
      for (const pointer of at) {
        if (event) this.events.set(pointer, event)
        else draft.doomed.add(pointer)
      }
      if (!event || !home) continue
      this.homes.set(event, home.pointer)
      if ((event.group ?? home.group.id) !== home.group.id) this.moveHome(home)
    }
  }

  /** Returns the pointer of the event's home. */
  add(event: Event): string {
    return this.homes.get(event) ?? this.addHome(event, { envelope: CLOUDEVENTS })
  }

  isHome({ pointer }: Message): boolean {
    const event = this.events.get(pointer)
    return event !== undefined && this.homes.get(event) === pointer
  }

  /** The old message stays as a variant, since endpoints and other messages name it. */
  moveHome(home: Message): void {
    const event = this.events.get(home.pointer)
    if (!event) return
    const { messageid: _id, ...attributes } = home.body
    for (const key of Object.keys(attributes)) setAt(home.body, [key], undefined)
    home.body.basemessageuri = this.addHome(event, attributes)
  }

  private addHome(event: Event, body: JsonObject): string {
    const wanted = event.group ?? event.domain ?? 'events'
    const groupId = this.draft.stored.groups.has(toPointer(['messagegroups', wanted])) ? wanted : Draft.idOf(wanted)
    const pointer = this.draft.add(['messagegroups', groupId, 'messages'], event.type ?? event.name, body)
    this.events.set(pointer, event)
    this.homes.set(event, pointer)
    const group = toPointer(['messagegroups', groupId])
    appendTo(this.newHomes, group, pointer)
    return pointer
  }
}
