import type { Protocol } from '@/lib/model/broker-terms'
import { fromPointer, isJsonObject, type Json, type JsonObject, toPointer } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { asText, objectsIn, type Path, valueAt } from './exact-json'
import { protocolNamed, SPELLINGS, type Spellings } from './vocabulary'

export interface Entity {
  id: string
  pointer: string
  body: JsonObject
}

export interface Message extends Entity {
  /** A message group, or an endpoint that lists messages of its own. */
  group: Entity
  base?: Message
  /** How many bases it has. */
  depth: number
}

export interface Endpoint extends Entity {
  protocol?: Protocol
  messages: Message[]
}

/** An entry of a schema group, or a message with its schema inline. */
export interface SchemaEntry extends Entity {
  groupId: string
  isInline: boolean
}

/** Something wrong that still lets the manifest load. */
export interface ManifestFlaw {
  rule: `xregistry/${string}`
  pointer: string
  message: string
}

export function spellingIn({ body }: Entity, spellings: Spellings): Path | undefined {
  return spellings.find((path) => valueAt(body, path) !== undefined)
}

export function ownValue(entity: Entity, spellings: Spellings): Json | undefined {
  const path = spellingIn(entity, spellings)
  return path && valueAt(entity.body, path)
}

/** The message itself, or else the nearest of its bases, that has the attribute. */
export function holderOf(message: Message | undefined, spellings: Spellings): Message | undefined {
  let holder = message
  while (holder && !spellingIn(holder, spellings)) holder = holder.base
  return holder
}

export function mergedValue(message: Message | undefined, spellings: Spellings): Json | undefined {
  const holder = holderOf(message, spellings)
  return holder && ownValue(holder, spellings)
}

/** An AMQP endpoint that names no node has it as the path of its address. */
export function impliedAddress({ body, protocol }: Endpoint): string | undefined {
  const addresses = valueAt(body, ['protocoloptions', 'endpoints']) ?? body.endpoints
  const uri = protocol === 'amqp' && Array.isArray(addresses) ? asText(valueAt(addresses[0], ['uri'])) : undefined
  return /^\w+:\/\/[^/]+\/([^?#]+)/.exec(uri ?? '')?.[1]
}

/** What a reference within the document means, whether it starts with `#/` or `/`. */
export function findReferenced<Target>(
  targets: ReadonlyMap<string, Target>,
  reference: Json | undefined,
): Target | undefined {
  const pointer = asText(reference)?.replace(/^#/, '').replace(/\/$/, '')
  if (!pointer?.startsWith('/')) return undefined
  // Ids may hold a tilde, which only a JSON pointer escapes.
  return targets.get(pointer) ?? targets.get(toPointer(pointer.split('/').slice(1)))
}

/** A manifest's entities with their references resolved. They are the document's own objects, not copies. */
export class Manifest {
  readonly groups = new Map<string, Entity & { messages: Message[] }>()
  readonly messages = new Map<string, Message>()
  readonly endpoints = new Map<string, Endpoint>()
  readonly schemas = new Map<string, SchemaEntry>()
  readonly flaws: ManifestFlaw[] = []

  constructor(readonly document: JsonObject) {
    const root = { id: '', pointer: '', body: document }
    for (const group of this.children(root, 'schemagroups')) {
      for (const schema of this.children(group, 'schemas')) {
        this.schemas.set(schema.pointer, { ...schema, groupId: group.id, isInline: false })
      }
    }
    for (const group of this.children(root, 'messagegroups')) {
      this.groups.set(group.pointer, { ...group, messages: this.addMessages(group) })
    }
    for (const endpoint of this.children(root, 'endpoints')) this.addEndpoint(endpoint)
    this.linkBases()
  }

  /** The message or base that says which schema a message has. */
  schemaHolderOf(message: Message | undefined): Message | undefined {
    return holderOf(message, [['dataschema'], ...SPELLINGS.schema])
  }

  /** A reference may go on to a version, or to a type within the schema. */
  schemaOf(message: Message | undefined): SchemaEntry | undefined {
    const holder = this.schemaHolderOf(message)
    if (!holder) return undefined
    const reference = asText(ownValue(holder, SPELLINGS.schema))?.split('/').slice(0, 5).join('/')
    return (
      this.schemas.get(holder.pointer) ??
      findReferenced(this.schemas, reference) ??
      findReferenced(this.schemas, reference?.replace(/[:#][^/:#]*$/, ''))
    )
  }

  /** A message group that stands in for the endpoint that its plain messages lack. */
  asEndpoint(pointer: string, isPlain: (message: Message) => boolean): Endpoint | undefined {
    const group = this.groups.get(pointer)
    if (!group) return undefined
    const messages = group.messages.filter(isPlain)
    const protocol = protocolNamed(group.body.protocol ?? mergedValue(messages[0], SPELLINGS.protocol))
    return { ...group, protocol, messages }
  }

  private flag(rule: ManifestFlaw['rule'], pointer: string, message: string): void {
    this.flaws.push({ rule, pointer, message })
  }

  private children(parent: Entity, collection: string): Entity[] {
    const map = parent.body[collection]
    const pointer = `${parent.pointer}/${collection}`
    const strays = isJsonObject(map)
      ? Object.keys(map)
          .filter((id) => !isJsonObject(map[id]))
          .map((id) => pointer + toPointer([id]))
      : map === undefined
        ? []
        : [pointer]
    for (const stray of strays) {
      const name = JSON.stringify(fromPointer(stray).at(-1))
      this.flag('xregistry/malformed', stray, `${name} is not an object, so nothing in it enters the catalog.`)
    }
    return objectsIn(map).map(([id, body]) => ({ id, body, pointer: pointer + toPointer([id]) }))
  }

  private addMessages(group: Entity): Message[] {
    return this.children(group, 'messages').map((entity) => {
      const message = { ...entity, group, depth: 0 }
      this.messages.set(message.pointer, message)
      if (entity.body.dataschema !== undefined) {
        this.schemas.set(entity.pointer, { ...entity, groupId: group.id, isInline: true })
      }
      return message
    })
  }

  private addEndpoint(entity: Entity): void {
    const references = [entity.body.messagegroups ?? []].flat()
    const referenced = references.flatMap((reference, index) => {
      const group = findReferenced(this.groups, reference)
      if (group) return group.messages
      const message = `The endpoint ${entity.id} names the group ${JSON.stringify(reference)}, which is not in this manifest.`
      this.flag('xregistry/dangling-reference', `${entity.pointer}/messagegroups/${index}`, message)
      return []
    })
    const messages = [...new Set([...referenced, ...this.addMessages(entity)])]
    this.endpoints.set(entity.pointer, { ...entity, protocol: protocolNamed(entity.body.protocol), messages })
  }

  private linkBases(): void {
    const placeOf = (message: Message): string => message.pointer + toPointer(spellingIn(message, SPELLINGS.base) ?? [])
    for (const message of this.messages.values()) {
      const reference = ownValue(message, SPELLINGS.base)
      message.base = findReferenced(this.messages, reference)
      if (reference === undefined || message.base) continue
      const text = `The base of ${message.id}, ${JSON.stringify(reference)}, is not in this manifest.`
      this.flag('xregistry/dangling-reference', placeOf(message), text)
    }
    const depthOf = (message: Message): number => {
      let depth = 0
      for (let base = message.base; base && depth <= LIMITS.nesting; base = base.base) depth += 1
      return depth
    }
    const endless = [...this.messages.values()].filter((message) => depthOf(message) > LIMITS.nesting)
    // The cycles are cut first, so that a message that only leads into one keeps its base.
    const isOnCycle = (message: Message): boolean => {
      let base = message.base
      for (let step = 0; base && base !== message && step < LIMITS.nesting; step += 1) base = base.base
      return base === message
    }
    for (const message of [...endless.filter(isOnCycle), ...endless]) {
      if (depthOf(message) <= LIMITS.nesting) continue
      const cause = isOnCycle(message) ? 'is its own base' : `has more than ${LIMITS.nesting} bases`
      this.flag('xregistry/base-cycle', placeOf(message), `${message.id} ${cause}, so it inherits nothing.`)
      message.base = undefined
    }
    for (const message of this.messages.values()) message.depth = depthOf(message)
  }
}
