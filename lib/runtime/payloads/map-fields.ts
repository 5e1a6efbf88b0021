import { isScalar } from '@/lib/formats/avro/values'
import { toPointer } from '@/lib/model/json'
import type { ApprovedVersion } from './approved-version'

/** A scalar in a payload, or the key of a map. */
export interface Leaf {
  value: unknown
  /** The names of the fields that lead to it. */
  path: string
  /** The same with indexes and keys, as a JSON Pointer. It is equal in every encoding. */
  pointer: string
  /** Whether it is at or inside one of the paths that were asked for. */
  isWanted: boolean
  isKey: boolean
  node: unknown
}

const join = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name)

/**
 * A copy of a valid payload with each leaf replaced. Paths are those of the field list: arrays, maps and unions add no
 * segment, and a type that holds itself has the same paths at every depth, so `manager.email` is also `email`.
 */
export function mapFields(
  version: ApprovedVersion,
  payload: unknown,
  wanted: readonly string[],
  replace: (leaf: Leaf) => unknown,
): unknown {
  const entered = new Map<object, string[]>()
  const leadsOn = (prefix: string): boolean => wanted.some((path) => path === prefix || path.startsWith(`${prefix}.`))

  /** `readings` are the paths that the value counts as, among those that can still lead to a wanted one. */
  const visit = (
    node: unknown,
    value: unknown,
    [path, pointer]: [string, string],
    readings: string[],
    isInside: boolean,
  ): unknown => {
    const isWanted = isInside || readings.some((reading) => wanted.includes(reading))
    if (isScalar(value)) return replace({ value, path, pointer, isWanted, isKey: false, node })

    const { holders, step } = version.open(node, value as object)
    const all = [...new Set([...readings, ...holders.flatMap((holder) => entered.get(holder) ?? [])])]
    const fresh = holders.filter((holder) => !entered.has(holder))
    for (const holder of fresh) entered.set(holder, all)
    const members = Object.entries(value as object).map(([key, member]): [string, unknown] => {
      const { node: inner, field, isEntry } = step(key)
      const named =
        field === undefined && !isEntry ? [] : all.map((prefix) => join(prefix, field ?? key)).filter(leadsOn)
      // An undeclared property may be the entry of a map, or a field that only the contract names.
      const next = field === undefined ? [...all, ...named] : named
      const isMark = field === undefined && !isEntry && !Array.isArray(value)
      const below = isMark ? pointer : pointer + toPointer([field ?? key])
      const copy = visit(inner, member, [field === undefined ? path : join(path, field), below], next, isWanted)
      return [isEntry ? (replace({ value: key, path, pointer, isWanted, isKey: true, node }) as string) : key, copy]
    })
    for (const holder of fresh) entered.delete(holder)
    return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members)
  }
  return visit(version.root, payload, ['', ''], [''], false)
}
