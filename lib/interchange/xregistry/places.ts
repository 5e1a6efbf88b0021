import { fromPointer, toPointer } from '@/lib/model/json'
import { type Entity, holderOf, type Message, spellingIn } from './manifest'
import type { ImportedChannel } from './read-channels'
import type { ImportedEvent } from './read-events'
import type { ImportedSchema } from './read-schemas'
import { PROTOCOL_TERMS, SPELLINGS, type Spellings } from './vocabulary'

// Each function turns a pointer into a resource into the pointer of what says it in the manifest.

function spellingsOf(key = ''): Spellings {
  return Object.hasOwn(SPELLINGS, key) ? SPELLINGS[key as keyof typeof SPELLINGS] : []
}

function placeIn(entity: Entity | undefined, spellings: Spellings): string | undefined {
  const path = entity && spellingIn(entity, spellings)
  return path && entity.pointer + toPointer(path)
}

const placeInMessage = (message: Message, spellings: Spellings): string | undefined =>
  placeIn(holderOf(message, spellings), spellings)

export function placeOfEvent({ messages: [home] }: ImportedEvent, pointer: string): string {
  return placeInMessage(home, spellingsOf(fromPointer(pointer)[0])) ?? home.pointer
}

export function placeOfChannel({ carriages: [{ endpoint: first }], places }: ImportedChannel, pointer: string): string {
  const [key, index, entryKey] = fromPointer(pointer)
  const terms = first.protocol && PROTOCOL_TERMS[first.protocol]
  const carried = key === 'events' || key === 'messages' ? places[key][Number(index)] : undefined
  if (carried) {
    const { message, endpoint } = carried
    const spellings = entryKey === 'address' ? (terms?.messageAddress ?? []) : spellingsOf(entryKey)
    return placeInMessage(message, spellings) ?? placeIn(endpoint, spellings) ?? message.pointer
  }
  const keyed = key === 'key' ? places.events.find(({ entry }) => entry.key === undefined) : undefined
  const spellings = key === 'address' ? (terms?.endpointAddress ?? []) : spellingsOf(key)
  return (
    (keyed && placeInMessage(keyed.message, spellings)) ?? placeIn(keyed?.endpoint ?? first, spellings) ?? first.pointer
  )
}

export function placeOfSchema({ entry, current }: ImportedSchema, pointer: string, isInText: boolean): string {
  if (isInText) return current.entry.pointer + (current.isString ? '' : pointer)
  return pointer === '/text' ? current.entry.pointer : entry.pointer + pointer
}
