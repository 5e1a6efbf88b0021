import { fromPointer, isJsonObject, type JsonObject, toPointer } from '@/lib/model/json'
import { numberedName } from '@/lib/model/numbered-name'
import { objectsIn, type Path, setAt, valueAt } from './exact-json'
import { findReferenced, Manifest, type Message } from './manifest'
import { SPELLINGS } from './vocabulary'

const ID_LENGTH = 120

/** The base's attributes under the derived message's own, as the specification merges them. */
function merge(base: JsonObject, derived: JsonObject): JsonObject {
  const merged = Object.entries(derived).map(([key, value]) => {
    const inherited = valueAt(base, [key])
    return [key, isJsonObject(value) && isJsonObject(inherited) ? merge(inherited, value) : value]
  })
  return { ...structuredClone(base), ...Object.fromEntries(merged) }
}

/** Gives a message what it inherits from its base, so that the base can go. */
function absorb(message: Message, base: Message): void {
  for (const path of SPELLINGS.base) setAt(message.body, path, undefined)
  const { messageid: _id, ...inherited } = base.body
  for (const [key, value] of Object.entries(merge(inherited, message.body))) setAt(message.body, [key], value)
  message.base = base.base
}

/** Adds entities to a manifest's document, and removes them, leaving no reference behind. */
export class Draft {
  /** The manifest as it was before any of that. */
  readonly stored: Manifest
  /** Messages and endpoints that go once nothing is left to derive from them. */
  readonly doomed = new Set<string>()
  private readonly ids = new Map<string, Set<string>>()
  private readonly shrunk = new Set<string>()

  /** With `isForGenerators`, additions take the form of the manifests that `xrcg` is run on, and not the specification's. */
  constructor(
    readonly document: JsonObject,
    readonly isForGenerators: boolean,
  ) {
    this.stored = new Manifest(document)
  }

  /** What a reference to a group or a schema starts with. */
  get hash(): string {
    return this.isForGenerators ? '#' : ''
  }

  /** Adds under the nearest id to `name` that is legal and, whatever its letter case, free. Returns the pointer. */
  add(collection: Path, name: string, body: JsonObject): string {
    const pointer = toPointer(collection)
    const ids =
      this.ids.get(pointer) ??
      new Set(Object.keys(valueAt(this.document, collection) ?? {}).map((id) => id.toLowerCase()))
    this.ids.set(pointer, ids)
    const id = numberedName(Draft.idOf(name), '-', (wanted) => ids.has(wanted.toLowerCase()))
    ids.add(id.toLowerCase())
    setAt(this.document, [...collection, id], body)
    return pointer + toPointer([id])
  }

  static idOf(name: string): string {
    return name.replace(/^\W|[^\w.@-]|^$/g, '_').slice(0, ID_LENGTH)
  }

  remove(pointer: string): void {
    const path = fromPointer(pointer)
    setAt(this.document, path, undefined)
    if (path.length > 2 && path[0] !== 'endpoints') this.shrunk.add(toPointer(path.slice(0, 3)))
  }

  removeDoomed(): void {
    if (this.doomed.size === 0) return
    for (const message of new Manifest(this.document).messages.values()) {
      if (this.doomed.has(message.pointer)) continue
      while (message.base && this.doomed.has(message.base.pointer)) absorb(message, message.base)
    }
    for (const pointer of this.doomed) if (valueAt(this.document, fromPointer(pointer))) this.remove(pointer)
  }

  static unlinkGroup(endpoint: JsonObject, group: string): void {
    const groups = new Map([[group, true]])
    if (endpoint.messagegroups === undefined) return
    endpoint.messagegroups = [endpoint.messagegroups].flat().filter((reference) => !findReferenced(groups, reference))
  }

  /** Removes the groups that have lost their last member. */
  dropEmptiedGroups(): void {
    for (const members of this.shrunk) {
      const path = fromPointer(members)
      if (Object.keys(valueAt(this.document, path) ?? {}).length > 0) continue
      setAt(this.document, path.slice(0, 2), undefined)
      for (const [, endpoint] of objectsIn(this.document.endpoints))
        Draft.unlinkGroup(endpoint, toPointer(path.slice(0, 2)))
    }
  }
}
