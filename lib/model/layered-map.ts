/** An immutable map whose copies share one large base, and differ in a small layer on top of it. */
export class LayeredMap<Key, Value> {
  constructor(
    private readonly base: ReadonlyMap<Key, Value> = new Map(),
    private readonly top: ReadonlyMap<Key, Value> = new Map(),
  ) {}

  get(key: Key): Value | undefined {
    return this.top.get(key) ?? this.base.get(key)
  }

  *values(): Generator<Value> {
    for (const [key, value] of this.base) yield this.top.get(key) ?? value
    for (const [key, value] of this.top) if (!this.base.has(key)) yield value
  }

  with(entries: ReadonlyMap<Key, Value>): LayeredMap<Key, Value> {
    if (entries.size === 0) return this
    const top = new Map([...this.top, ...entries])
    // Folding at the square root balances copying the layer each time against copying the base now and then.
    const isLarge = top.size > 4 * Math.sqrt(this.base.size)
    return isLarge ? new LayeredMap(new Map([...this.base, ...top])) : new LayeredMap(this.base, top)
  }
}
