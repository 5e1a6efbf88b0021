import { isJsonObject, type Json } from '@/lib/model/json'

/** Equal for equal values, whatever the order of their properties. */
export function valueKey(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(valueKey).join()}]`
  if (!isJsonObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value)
  const names = Object.keys(value).sort()
  return `{${names.map((name) => `${JSON.stringify(name)}:${valueKey(value[name] ?? null)}`).join()}}`
}

export function areEqual(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && valueKey(a) === valueKey(b))
}

const SHORT_LIST = 16
const indexes = new WeakMap<readonly Json[], Set<string>>()

export function isAmong(value: Json, values: readonly Json[]): boolean {
  if (values.length <= SHORT_LIST && (typeof value !== 'object' || value === null)) return values.includes(value)
  let index = indexes.get(values)
  if (!index) indexes.set(values, (index = new Set(values.map(valueKey))))
  return index.has(valueKey(value))
}

export function areDistinct(values: readonly Json[]): boolean {
  const arePlain = values.every((value) => typeof value !== 'object')
  return new Set(arePlain ? values : values.map(valueKey)).size === values.length
}
