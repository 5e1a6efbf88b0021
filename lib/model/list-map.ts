/** Adds an item to the list that a map holds under a key, and starts that list if there is none. */
export function appendTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

/** `Map.groupBy`, which Node.js 20 lacks. Keys and items keep their order. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const lists = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) appendTo(lists, keyOf(item), item)
  return lists
}
