// Zod drops a key named `__proto__` without a word, though a field or a setting may be called that. So the key is
// checked under another name.

import { isJsonObject } from './json'

const PROTO = '__proto__'
const STAND_IN = `\uFDD0${PROTO}`

function holdsKey(value: unknown, key: string): boolean {
  if (typeof value !== 'object' || value === null) return false
  return Object.hasOwn(value, key) || Object.values(value).some((member) => holdsKey(member, key))
}

function renameKey<Value>(value: Value, from: string, to: string): Value {
  if (Array.isArray(value)) return value.map((item: unknown) => renameKey(item, from, to)) as Value
  if (!isJsonObject(value)) return value
  const members = Object.entries(value).map(([key, member]) => [key === from ? to : key, renameKey(member, from, to)])
  return Object.fromEntries(members) as Value
}

export function disguiseProtoKeys<Value>(value: Value): Value {
  return holdsKey(value, PROTO) ? renameKey(value, PROTO, STAND_IN) : value
}

export function restoreProtoKeys<Value>(value: Value): Value {
  return holdsKey(value, STAND_IN) ? renameKey(value, STAND_IN, PROTO) : value
}

/** For a path or a message that came of a disguised value. */
export function restoreProtoName(text: string): string {
  return text.replaceAll(STAND_IN, PROTO)
}
