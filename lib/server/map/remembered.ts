import type { Catalog } from '@/lib/model/catalog'
import type { Kind } from '@/lib/model/keys'

/** Keeps what is worked out from some kinds for as long as no resource of those kinds changes. */
export function remembered<Value>(kinds: Kind[], workOut: (catalog: Catalog) => Value): (catalog: Catalog) => Value {
  let last: { lists: unknown[]; value: Value } | undefined
  return (catalog) => {
    const lists = kinds.map((kind) => catalog.all(kind))
    if (!last?.lists.every((list, index) => list === lists[index])) last = { lists, value: workOut(catalog) }
    return last.value
  }
}
