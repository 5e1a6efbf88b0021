import type { Json, JsonObject } from '@/lib/model/json'

/**
 * As `Object.fromEntries`, which is several times slower on a wide record, where it makes a hidden class for each key.
 * An object with no prototype is a hash table from the start, and takes `__proto__` as any other key.
 */
export function recordValue(members: Iterable<readonly [string, Json]>): JsonObject {
  const value = Object.create(null) as JsonObject
  for (const [name, member] of members) value[name] = member
  return Object.setPrototypeOf(value, Object.prototype) as JsonObject
}
