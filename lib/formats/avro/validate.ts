import { isJsonObject, toPointer, type Json, type JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { PayloadProblem } from '../format'
import { expectedButFound } from '../wording'
import { isNamed, typeLabel, type AvroType, type RecordType, type UnionType } from './types'

const BYTES = /^[\0-\xff]*$/
const NON_FINITE: Json[] = ['NaN', 'Infinity', '-Infinity']

/** Undefined when all is well, so that a valid payload allocates nothing. Pointers are built on the way out. */
type Faults = PayloadProblem[] | undefined

function fault(message: string): PayloadProblem[] {
  return [{ pointer: '', message }]
}

function nest(faults: Faults, key: string | number, inner: PayloadProblem[]): PayloadProblem[] {
  const all = faults ?? []
  const prefix = toPointer([key])
  for (const { pointer, message } of inner) all.push({ pointer: prefix + pointer, message })
  return all
}

function expected(type: AvroType, value: Json): PayloadProblem[] {
  let wanted = typeLabel(type)
  if (type.kind === 'enum') wanted = `one of ${[...type.symbols].slice(0, 20).join(', ')}`
  else if (type.kind === 'fixed') wanted = `${type.size} bytes`
  else if (!isNamed(type) && 'logical' in type && type.logical) wanted += ` (${type.kind})`
  return fault(expectedButFound(wanted, value))
}

/**
 * A payload is in Avro's JSON encoding, or is plain JSON whose unions are not marked with their branch. As for any
 * writer, it may leave out fields that have defaults. A default is always plain, and may have extra members.
 */
export class Validator {
  private depth = 0
  /** Without it, unmarked unions inside unions would be tried an exponential number of times. */
  private tried?: Map<Json, Map<UnionType, Faults>>

  constructor(private readonly subject: 'payload' | 'default') {}

  check(type: AvroType, value: Json): Faults {
    switch (type.kind) {
      case 'string':
        return typeof value === 'string' ? undefined : expected(type, value)
      case 'null':
        return value === null ? undefined : expected(type, value)
      case 'boolean':
        return typeof value === 'boolean' ? undefined : expected(type, value)
      case 'int':
        return typeof value === 'number' && value === (value | 0) ? undefined : expected(type, value)
      case 'long':
        return Number.isInteger(value) && Math.abs(value as number) <= 2 ** 63 ? undefined : expected(type, value)
      case 'float':
      case 'double':
        return typeof value === 'number' || NON_FINITE.includes(value) ? undefined : expected(type, value)
      case 'enum':
        return typeof value === 'string' && type.symbols.has(value) ? undefined : expected(type, value)
      case 'bytes':
      case 'fixed': {
        const isBytes = typeof value === 'string' && BYTES.test(value)
        return isBytes && (type.kind !== 'fixed' || value.length === type.size) ? undefined : expected(type, value)
      }
      case 'union':
        return this.union(type, value)
    }
    if (typeof value !== 'object' || value === null || Array.isArray(value) !== (type.kind === 'array')) {
      return expected(type, value)
    }
    if (this.depth >= LIMITS.nesting) return fault(`Nesting is limited to ${LIMITS.nesting} levels.`)
    this.depth++
    let faults: Faults
    if (type.kind === 'record') faults = this.record(type, value as JsonObject)
    else faults = Array.isArray(value) ? this.array(type.items, value) : this.map(type.items, value)
    this.depth--
    return faults
  }

  private array(type: AvroType, items: Json[]): Faults {
    let faults: Faults
    for (let index = 0; index < items.length; index++) {
      const inner = this.check(type, items[index] as Json)
      if (inner) faults = nest(faults, index, inner)
    }
    return faults
  }

  private map(type: AvroType, values: JsonObject): Faults {
    let faults: Faults
    for (const key in values) {
      const inner = this.check(type, values[key] as Json)
      if (inner) faults = nest(faults, key, inner)
    }
    return faults
  }

  private record({ name, fields, fieldsByName }: RecordType, value: JsonObject): Faults {
    let faults: Faults
    let present = 0
    for (const key in value) {
      const member = value[key]
      if (member === undefined) continue
      // Payloads mostly follow the schema's order.
      const inOrder = fields[present]
      const field = inOrder !== undefined && inOrder.name === key ? inOrder : fieldsByName.get(key)
      if (field) present++
      else if (this.subject === 'default') continue
      const inner = field ? this.check(field.type, member) : fault(`"${key}" is not a field of ${name}.`)
      if (inner) faults = nest(faults, key, inner)
    }
    if (present === fields.length) return faults
    for (const field of fields) {
      if (field.default !== undefined || (Object.hasOwn(value, field.name) && value[field.name] !== undefined)) continue
      faults = nest(faults, field.name, fault(`The field "${field.name}" is missing, and has no default.`))
    }
    return faults
  }

  private union(union: UnionType, value: Json): Faults {
    if (typeof value !== 'object' || value === null) {
      for (const branch of union.branches) {
        if ((branch.kind === 'null') === (value === null) && !this.check(branch, value)) return undefined
      }
      return expected(union, value)
    }
    const keys = this.subject === 'payload' && isJsonObject(value) ? Object.keys(value) : []
    const [key = ''] = keys
    const marked = keys.length === 1 && key !== 'null' ? union.branchesByKey.get(key) : undefined
    if (marked) {
      const inner = this.check(marked, (value as JsonObject)[key] as Json)
      return inner && nest(undefined, key, inner)
    }
    this.tried ??= new Map()
    const outcomes = this.tried.get(value) ?? new Map<UnionType, Faults>()
    if (!outcomes.has(union)) this.tried.set(value, outcomes.set(union, this.unmarked(union, value)))
    return outcomes.get(union)
  }

  /** Where no branch fits, the faults are those of the branch that comes nearest. */
  private unmarked(union: UnionType, value: Json): Faults {
    let nearest: Faults
    for (const branch of union.branches) {
      if (Array.isArray(value) ? branch.kind !== 'array' : branch.kind !== 'record' && branch.kind !== 'map') continue
      const faults = this.check(branch, value)
      if (!faults) return undefined
      if (!nearest || faults.length < nearest.length) nearest = faults
    }
    return nearest ?? expected(union, value)
  }
}
