import { toPointer, type Json, type JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { PayloadProblem } from '../format'
import { expectedButFound } from '../wording'
import { branchKey, isNamed, typeLabel, type AvroType, type Branch, type RecordType, type UnionType } from './types'
import { canHold, fitsScalar, isHolder, isScalar, markedBranch, scalarBranch } from './values'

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
    if (type.kind === 'union') return this.union(type, value)
    if (!isHolder(type)) return fitsScalar(type, value) ? undefined : expected(type, value)
    if (!canHold(type, value)) return expected(type, value)
    if (this.depth >= LIMITS.nesting) return fault(`Nesting is limited to ${LIMITS.nesting} levels.`)
    this.depth++
    let faults: Faults
    if (type.kind === 'record') faults = this.record(type, value as JsonObject)
    else faults = Array.isArray(value) ? this.array(type.items, value) : this.map(type.items, value as JsonObject)
    this.depth--
    return faults
  }

  /** The branch that a valid value is of, and the value without its mark. A default is of the first that it fits. */
  branchOf(union: UnionType, value: Json): [Branch | undefined, Json] {
    if (this.subject === 'default') return [union.branches.find((branch) => !this.check(branch, value)), value]
    if (isScalar(value)) return [scalarBranch(union, value), value]
    const marked = markedBranch(union, value)
    if (marked) return [marked, (value as JsonObject)[branchKey(marked)] as Json]
    const holders = union.branches.filter((branch) => canHold(branch, value))
    return [holders.length > 1 ? holders.find((branch) => !this.check(branch, value)) : holders[0], value]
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
    if (isScalar(value)) return scalarBranch(union, value) ? undefined : expected(union, value)
    const marked = this.subject === 'payload' ? markedBranch(union, value) : undefined
    if (marked) {
      const key = branchKey(marked)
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
      if (!canHold(branch, value)) continue
      const faults = this.check(branch, value)
      if (!faults) return undefined
      if (!nearest || faults.length < nearest.length) nearest = faults
    }
    return nearest ?? expected(union, value)
  }
}
