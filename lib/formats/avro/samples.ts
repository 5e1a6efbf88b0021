import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { sampleInteger, sampleNumber, sampleString } from '../sample-values'
import { sampleLogical } from './logical-types'
import { recordValue } from './record-value'
import { branchesOf, encodeIn, type AvroSchema, type AvroType, type Branch, type RecordType } from './types'

/** Values in an example, after which its optional parts are left empty. */
const EXAMPLE_SIZE = 5000
const PLACEHOLDER_SYMBOL = /unknown|unspecified|undefined/i

/** How deep and how large a type's smallest value is. */
interface Extent {
  depth: number
  size: number
}
const SCALAR: Extent = { depth: 0, size: 1 }
const NO_VALUE: Extent = { depth: Infinity, size: Infinity }

/** Makes values in the JSON encoding. A type has none if it always holds itself, or its smallest is past the limits. */
export class Samples {
  private readonly extents = new Map<RecordType, Extent>()
  private readonly smallestRecords = new Map<RecordType, JsonObject>()
  private remaining = EXAMPLE_SIZE

  constructor({ records }: AvroSchema) {
    // A record can refer to one that encloses it, and is measured later, so measuring repeats until nothing is gained.
    let unmeasured = records
    for (let before = Infinity; unmeasured.length < before;) {
      before = unmeasured.length
      unmeasured = unmeasured.filter((record) => !this.measure(record))
    }
  }

  hasValue(type: AvroType): boolean {
    return this.extent(type) !== NO_VALUE
  }

  /** Null where allowed, and empty collections. `name` is that of the field, which picks a believable value. */
  smallest(type: AvroType, name: string): Json {
    const branch = this.smallestBranch(type)
    if (!branch) return null
    if (branch.kind === 'record') return encodeIn(type, branch, this.smallestRecord(branch))
    return encodeIn(type, branch, plainSample(branch, name))
  }

  smallestRecord(record: RecordType): JsonObject {
    let value = this.smallestRecords.get(record)
    if (!value) {
      value = recordValue(record.fields.map(({ name, type }) => [name, this.smallest(type, name)]))
      this.smallestRecords.set(record, value)
    }
    return value
  }

  /** With optional fields filled in, and one item in each collection. A recursive type is not entered twice. */
  full(type: AvroType, name: string, entered: readonly RecordType[] = []): Json {
    const isNew = (inner: AvroType): boolean => this.hasValue(inner) && !entered.includes(inner as RecordType)
    const branch = branchesOf(type).find((option) => option.kind !== 'null' && isNew(option))
    if (!branch || this.remaining-- <= 0 || entered.length >= LIMITS.nesting / 10) return this.smallest(type, name)

    let value = plainSample(branch, name)
    if (branch.kind === 'record') {
      const inside = [...entered, branch]
      value = recordValue(branch.fields.map((field) => [field.name, this.full(field.type, field.name, inside)]))
    } else if ('items' in branch && isNew(branch.items)) {
      value = collectionOf(branch.kind, this.full(branch.items, name, entered))
    }
    return encodeIn(type, branch, value)
  }

  /** A value that is neither null, empty nor `unlike`, with its branch, for showing that a value is lost. */
  telling(type: AvroType, name: string, unlike: Json | undefined): [Branch, Json] | undefined {
    const branches = branchesOf(type).filter((option) => this.hasValue(option))
    const branch = branches.find(({ kind }) => kind !== 'null') ?? branches[0]
    if (!branch) return undefined
    const value = this.smallest(branch, name)
    if ('items' in branch && this.hasValue(branch.items)) {
      return [branch, collectionOf(branch.kind, this.smallest(branch.items, name))]
    }
    if (value !== unlike || value === null) return [branch, value]
    if (branch.kind === 'enum') return [branch, [...branch.symbols].find((symbol) => symbol !== value) ?? value]
    if (typeof value === 'string') return [branch, `${value.slice(0, -1)}${value.endsWith('2') ? 3 : 2}`]
    return [branch, typeof value === 'number' ? value + 1 : !value]
  }

  private smallestBranch(type: AvroType): Branch | undefined {
    if (type.kind !== 'union') return type
    let smallest = type.branchesByKey.get('null')
    if (smallest) return smallest
    for (const branch of type.branches) {
      if (this.extent(branch).depth < (smallest ? this.extent(smallest).depth : Infinity)) smallest = branch
    }
    return smallest
  }

  private extent(type: AvroType): Extent {
    const branch = this.smallestBranch(type)
    if (branch?.kind === 'record') return this.extents.get(branch) ?? NO_VALUE
    if (branch?.kind === 'fixed')
      return branch.size > LIMITS.fields ? NO_VALUE : { depth: 0, size: 1 + branch.size / 64 }
    return !branch || (branch.kind === 'enum' && branch.symbols.size === 0) ? NO_VALUE : SCALAR
  }

  private measure(record: RecordType): boolean {
    const extent = { depth: 1, size: 1 }
    for (const field of record.fields) {
      const { depth, size } = this.extent(field.type)
      extent.depth = Math.max(extent.depth, depth + 1)
      extent.size += size
      if (extent.depth > LIMITS.nesting || extent.size > 2 * LIMITS.fields) return false
    }
    this.extents.set(record, extent)
    return true
  }
}

export function collectionOf(kind: 'array' | 'map', item: Json): Json {
  return kind === 'array' ? [item] : { key: item }
}

/** Anything that holds other values is empty. */
function plainSample(type: Branch, name: string): Json {
  if ('logical' in type && type.logical) return sampleLogical(type, type.logical)
  switch (type.kind) {
    case 'null':
      return null
    case 'boolean':
      return true
    case 'int':
    case 'long':
      return sampleInteger(name, type.kind === 'long')
    case 'float':
    case 'double':
      return sampleNumber(name)
    case 'string':
      return sampleString(name)
    case 'bytes':
      return 'data'
    case 'fixed':
      return ''.padEnd(type.size, '0123456789abcdef')
    case 'enum': {
      const [first = '', second = first] = type.symbols
      return PLACEHOLDER_SYMBOL.test(first) ? second : first
    }
    case 'array':
      return []
    default:
      return {}
  }
}

/** The emptiest value of a type, as a default is written. Undefined for records, which have no obvious one. */
export function emptyDefault(type: AvroType): Json | undefined {
  const [first] = branchesOf(type)
  if (!first || first.kind === 'record') return undefined
  if (first.kind === 'enum') return first.default ?? [...first.symbols][0]
  if (first.kind === 'fixed') return first.size > 64 ? undefined : '\0'.repeat(first.size)
  if (first.kind === 'bytes' && first.logical) return '\0'
  const sample = plainSample(first, '')
  return typeof sample === 'object' ? sample : typeof sample === 'string' ? '' : typeof sample === 'number' ? 0 : false
}
