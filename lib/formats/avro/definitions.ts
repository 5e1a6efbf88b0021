// What records, enums and fixed types have in common, and the two that hold no other type.
import { outerName } from '@/lib/model/dotted-names'
import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Problems } from '../problems'
import { readLogicalType } from './logical-types'
import { PRIMITIVES } from './primitives'
import type { Definition, EnumType, FixedType, LogicalType } from './types'

export const NAME = /^[A-Za-z_]\w*$/
const FULL_NAME = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/
export const NAME_RULE = 'Start it with a letter or "_", and use only A-Z, a-z, 0-9 and "_".'
export const NO_ALIASES: readonly string[] = []

export function qualify(name: string, namespace: string): string {
  if (name.startsWith('.')) return name.slice(1)
  return name.includes('.') || namespace === '' ? name : `${namespace}.${name}`
}

export function shortName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf('.') + 1)
}

function isStrings(value: Json | undefined): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string')
}

/** An alias may be any string, so that a schema can correct an invalid name. */
export function readAliases({ aliases }: JsonObject, pointer: string, problems: Problems): readonly string[] {
  if (isStrings(aliases)) return aliases
  if (aliases !== undefined) problems.error(`${pointer}/aliases`, '"aliases" must be an array of names.')
  return NO_ALIASES
}

export function readDefinition(json: JsonObject, enclosing: string, pointer: string, problems: Problems): Definition {
  const { name, namespace = null } = json
  if (typeof name !== 'string') problems.fatal(`${pointer}/name`, `This ${json.type} needs a "name", as a string.`)
  if (namespace !== null && typeof namespace !== 'string') {
    problems.error(`${pointer}/namespace`, '"namespace" must be a string.')
  }
  const written = typeof name === 'string' ? name : `unnamed${pointer}`
  const isDotted = written.includes('.')
  const space = isDotted ? outerName(written) : typeof namespace === 'string' ? namespace : enclosing
  const short = isDotted ? shortName(written) : written
  const fullName = space === '' ? short : `${space}.${short}`
  if (fullName.length > LIMITS.typeNameLength) {
    problems.fatal(`${pointer}/name`, `A full name is limited to ${LIMITS.typeNameLength} characters.`)
    return readDefinition({ ...json, name: 'TooLong', namespace: '' }, '', pointer, problems)
  }

  if (typeof name === 'string' && !FULL_NAME.test(fullName)) {
    if (!FULL_NAME.test(name)) problems.error(`${pointer}/name`, `"${name}" is not a valid name.`, NAME_RULE)
    else if (namespace) problems.error(`${pointer}/namespace`, `"${namespace}" is not a valid namespace.`, NAME_RULE)
  }
  if (PRIMITIVES.has(short)) problems.fatal(`${pointer}/name`, `"${short}" is a primitive type, and cannot be defined.`)

  const aliases = readAliases(json, pointer, problems).map((alias) => qualify(alias, space))
  return { name: short, namespace: space, fullName, aliases, json, place: { pointer, reference: problems.reference } }
}

export function readEnum(
  { name, namespace, fullName, aliases, json, place }: Definition,
  problems: Problems,
): EnumType {
  const symbols = new Set<string>()
  const written = isStrings(json.symbols) ? json.symbols : undefined
  if (!written) problems.fatal(`${place.pointer}/symbols`, `The enum "${name}" needs "symbols", an array of strings.`)
  written?.forEach((symbol, index) => {
    if (symbols.has(symbol))
      problems.fatal(`${place.pointer}/symbols/${index}`, `The symbol "${symbol}" is listed twice.`)
    if (!NAME.test(symbol))
      problems.error(`${place.pointer}/symbols/${index}`, `"${symbol}" is not a valid symbol.`, NAME_RULE)
    symbols.add(symbol)
  })
  const fallback = typeof json.default === 'string' && symbols.has(json.default) ? json.default : undefined
  if (written && fallback === undefined && json.default !== undefined) {
    const message = `The default of the enum "${name}", ${JSON.stringify(json.default)}, is not one of its symbols.`
    // Libraries take null for no default.
    problems.add({
      severity: json.default === null ? 'warning' : 'error',
      pointer: `${place.pointer}/default`,
      message,
    })
  }
  return { kind: 'enum', name, namespace, fullName, aliases, json, place, symbols, default: fallback }
}

export function readFixed(
  { name, namespace, fullName, aliases, json, place }: Definition,
  problems: Problems,
): FixedType {
  const { size: written } = json
  const size = typeof written === 'number' && written >= 0 && written === (written | 0) ? written : 0
  if (size !== written) problems.fatal(`${place.pointer}/size`, `"${name}" needs a "size", a whole number of bytes.`)
  const logical = readLogical(json, 'fixed', place.pointer, problems, size)
  return { kind: 'fixed', name, namespace, fullName, aliases, json, place, size, logical }
}

export function readLogical(
  json: JsonObject,
  kind: string,
  pointer: string,
  problems: Problems,
  size?: number,
): LogicalType | undefined {
  const logical = readLogicalType(json, kind, size)
  if (typeof logical !== 'string') return logical
  if (json.logicalType === undefined) return undefined
  problems.warning(`${pointer}/logicalType`, `${logical}, so readers ignore it and see plain ${kind}.`)
  return undefined
}
