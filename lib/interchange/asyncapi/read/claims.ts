import type { Catalog } from '@/lib/model/catalog'
import type { FilePlace, ReadResource } from '@/lib/model/catalog-input'
import { withoutUndefined } from '@/lib/model/json'
import { keyOf, type Kind } from '@/lib/model/keys'
import { appendTo } from '@/lib/model/list-map'
import type { Resource } from '@/lib/model/resource'
import { firstFreeName } from '../../names'

export interface Claim<Member> {
  /** Names under which it is already known, best first. These may be published. */
  known: (string | undefined)[]
  /** Names for something new, from plain to qualified. */
  fresh: string[]
  /** Whether it is the same thing as those that hold a name. */
  joins(holders: Member[]): boolean
}

/** Gathers the parts of several documents that mean one resource, under a name that no other has. */
export class Claims<Member> {
  readonly holders = new Map<string, [Member, ...Member[]]>()

  constructor(
    private readonly kind: Kind,
    private readonly published: Catalog,
  ) {}

  add(member: Member, { known, fresh, joins }: Claim<Member>): string {
    const admits = (name: string, ifUnheld: boolean): boolean => {
      const holders = this.holders.get(name)
      return holders ? joins(holders) : ifUnheld
    }
    const name =
      known.find((candidate) => candidate !== undefined && admits(candidate, true)) ??
      firstFreeName(fresh, (candidate) => admits(candidate, !this.published.get(this.kind, candidate)))
    appendTo(this.holders, name, member)
    return name
  }
}

/** Lists by key. */
export class Index<Value> {
  private readonly lists = new Map<unknown, Set<Value>>()

  add(key: unknown, value: Value): void {
    if (!this.lists.get(key)?.add(value)) this.lists.set(key, new Set([value]))
  }

  get(key: unknown): Value[] {
    return [...(this.lists.get(key) ?? [])]
  }
}

/** Those that pass the test, and then the rest. */
export function putFirst<Item>(items: readonly Item[], isFirst: (item: Item) => unknown): Item[] {
  return [...items.filter(isFirst), ...items.filter((item) => !isFirst(item))]
}

/** What is said, over what was there. Saying nothing of a key keeps it. */
export function over<Value extends object>(published: Partial<Value> | undefined, said: Value): Value {
  return {
    ...published,
    ...withoutUndefined(said),
  } as Value
}

export function located(resource: Resource, locate: (key: string, pointer: string) => FilePlace): ReadResource {
  return { key: keyOf(resource), resource, locate: (pointer) => locate(pointer.split('/')[1] ?? '', pointer) }
}
