import type { Witness } from '@/lib/model/finding'
import { isJsonObject, type Json } from '@/lib/model/json'

/** `other` is what stands at the same place on the other side, where a renamed member has another name. */
function leadWith(path: readonly string[], value: Json, other: Json | undefined): Json {
  const [name, ...rest] = path
  if (name === undefined) return value
  if (Array.isArray(value) && value.length === 1 && Array.isArray(other))
    return value.map((item) => leadWith(path, item, other[0]))
  if (!isJsonObject(value) || !isJsonObject(other)) return value
  const keys = Object.keys(value)
  const key = Object.hasOwn(value, name)
    ? name
    : keys.length === 1
      ? keys[0]
      : keys.find((own) => !Object.hasOwn(other, own))
  if (key === undefined) return value
  // The mark of a union's branch and the key of a map are not in the path.
  const member = leadWith(key === name ? rest : path, value[key] ?? null, other[key])
  return { [key]: null, ...value, ...{ [key]: member } }
}

/** What was written and what is read are shown cut short, so the member in which they differ goes first. */
export function differenceFirst(witness: Witness, field: string): Witness {
  const { value, read } = witness
  if (read === undefined || !field) return witness
  const path = field.split('.')
  return { value: leadWith(path, value, read), read: leadWith(path, read, value) }
}
