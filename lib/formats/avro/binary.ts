// Avro's binary encoding. Its numbers are Protobuf's zigzag varints and little-endian floats, so that library writes
// them. Values are plain JavaScript: unions are not marked, bytes are a Uint8Array, and a long past 2^53 is a bigint.
import { BinaryReader, BinaryWriter } from '@bufbuild/protobuf/wire'
import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { countOf } from './logical-types'
import { readingBranch, sourcesOf } from './resolution'
import { branchKey, typeLabel, type AvroType, type Branch, type RecordField, type RecordType } from './types'
import { Validator } from './validate'
import { isHolder } from './values'

const SHORT_TEXT = 64
const NON_ASCII = /[\x80-\uffff]/
const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

class Writer {
  private readonly validator: Validator

  constructor(
    private readonly out: BinaryWriter,
    subject: 'payload' | 'default',
  ) {
    this.validator = new Validator(subject)
  }

  write(type: AvroType, value: unknown): unknown {
    const { out } = this
    switch (type.kind) {
      case 'null':
        return undefined
      case 'boolean':
        return out.bool(value as boolean)
      case 'int':
      case 'long': {
        const count = (value instanceof Date ? countOf(type.logical, value) : value) as number | bigint
        return typeof count === 'number' && count === (count | 0) ? out.sint32(count) : out.sint64(BigInt(count))
      }
      case 'float':
        return out.float(Number(value))
      case 'double':
        return out.double(Number(value))
      case 'string':
        return this.string(value as string)
      case 'bytes':
      case 'fixed': {
        const bytes =
          typeof value === 'string' ? Uint8Array.from(value, (byte) => byte.charCodeAt(0)) : (value as Uint8Array)
        return (type.kind === 'bytes' ? out.sint32(bytes.length) : out).raw(bytes)
      }
      case 'enum':
        return out.sint32(symbolsOf(type.symbols).indexOf(value as string))
      case 'union': {
        const [branch, inner] = this.validator.branchOf(type, value as Json)
        out.sint32(type.branches.indexOf(branch as Branch))
        return this.write(branch as Branch, inner)
      }
      case 'record':
        return this.record(type, value as JsonObject)
      case 'array': {
        const items = value as unknown[]
        if (items.length > 0) out.sint32(items.length)
        for (const item of items) this.write(type.items, item)
        return out.sint32(0)
      }
      case 'map': {
        const keys = Object.keys(value as object)
        if (keys.length > 0) out.sint32(keys.length)
        for (const key of keys) {
          this.string(key)
          this.write(type.items, (value as JsonObject)[key])
        }
        return out.sint32(0)
      }
    }
  }

  private string(text: string): void {
    const { out } = this
    if (text.length > SHORT_TEXT || NON_ASCII.test(text)) {
      const bytes = encoder.encode(text)
      out.sint32(bytes.length).raw(bytes)
    } else {
      // An ASCII character is its own varint, and a call to the encoder costs as much as some fifty of them.
      out.sint32(text.length)
      for (let at = 0; at < text.length; at++) out.uint32(text.charCodeAt(at))
    }
  }

  private record({ fields }: RecordType, value: JsonObject): void {
    for (const { name, type, default: fallback } of fields) {
      const member = fallback === undefined || Object.hasOwn(value, name) ? value[name] : undefined
      if (member !== undefined) this.write(type, member)
      else new Writer(this.out, 'default').write(type, fallback)
    }
  }
}

const symbolLists = new WeakMap<Set<string>, string[]>()

function symbolsOf(symbols: Set<string>): string[] {
  if (!symbolLists.has(symbols)) symbolLists.set(symbols, [...symbols])
  return symbolLists.get(symbols) ?? []
}

/** The value has to be valid. */
export function writeAvro(type: AvroType, value: unknown, subject: 'payload' | 'default' = 'payload'): Uint8Array {
  const out = new BinaryWriter()
  new Writer(out, subject).write(type, value)
  return out.finish()
}

class Reader {
  private readonly input: BinaryReader
  private readonly validator = new Validator('payload')
  private depth = 0
  /** Nulls and empty records take no bytes, so the length of the input is no limit to them. */
  private valuesLeft: number

  constructor(private readonly bytes: Uint8Array) {
    this.input = new BinaryReader(bytes)
    this.valuesLeft = LIMITS.fields + 16 * bytes.length
  }

  all(writer: AvroType, reader: AvroType): unknown {
    const value = this.read(writer, reader)
    const rest = this.bytes.length - this.input.pos
    if (rest !== 0) throw new Error(rest > 0 ? `${rest} bytes are left over.` : 'The bytes end too soon.')
    return value
  }

  private read(writer: AvroType, reader: AvroType): unknown {
    if (--this.valuesLeft < 0) throw new Error('It holds far more values than bytes.')
    const written = writer.kind === 'union' ? this.choice(writer.branches, 'union') : writer
    const branch = reader === writer ? written : readingBranch(reader, written)
    if (!branch) throw new Error(`${typeLabel(written)} cannot be read as ${typeLabel(reader)}.`)
    if (!isHolder(written)) return this.scalar(written, branch)

    if (++this.depth > LIMITS.nesting) throw new Error(`Nesting is limited to ${LIMITS.nesting} levels.`)
    const value =
      written.kind === 'record'
        ? this.record(written, branch as RecordType)
        : this.collection(written.kind, written.items, (branch as typeof written).items)
    this.depth--
    // It keeps its mark only where it would be taken for another branch.
    const isClear =
      reader.kind !== 'union' ||
      this.validator.branchOf(reader, value as Json).every((part, at) => part === (at ? value : branch))
    return isClear ? value : { [branchKey(branch)]: value }
  }

  private scalar(written: Branch, branch: Branch): unknown {
    const { input } = this
    switch (written.kind) {
      case 'boolean':
        return this.choice([false, true], 'boolean', this.take(1)[0])
      case 'int':
      case 'long': {
        const count = input.sint64()
        const number = Number(count)
        if (written.kind === 'int' && number !== (number | 0)) throw new Error(`${count} is out of range for an int.`)
        return branch.kind === 'float'
          ? Math.fround(number)
          : Number.isSafeInteger(number) || branch.kind === 'double'
            ? number
            : count
      }
      case 'float':
        return input.float()
      case 'double':
        return input.double()
      case 'string':
      case 'bytes':
      case 'fixed': {
        const bytes = this.take(written.kind === 'fixed' ? written.size : Number(input.sint64()))
        return branch.kind === 'string' ? decoder.decode(bytes) : new Uint8Array(bytes)
      }
      case 'enum': {
        const symbol = this.choice(symbolsOf(written.symbols), 'enum')
        const { symbols, default: fallback } = branch as typeof written
        if (!symbols.has(symbol) && fallback === undefined) throw new Error(`The reader has no symbol ${symbol}.`)
        return symbols.has(symbol) ? symbol : fallback
      }
      default:
        return null
    }
  }

  private record(writer: RecordType, reader: RecordType): object {
    if (writer === reader)
      return Object.fromEntries(writer.fields.map(({ name, type }) => [name, this.read(type, type)]))
    const targets = new Map(reader.fields.map((field) => [sourcesOf(field, writer)[0], field]))
    const read = new Map(
      writer.fields.map((field) => [targets.get(field), this.read(field.type, (targets.get(field) ?? field).type)]),
    )
    return Object.fromEntries(
      reader.fields.map((field) => [field.name, read.has(field) ? read.get(field) : defaultOf(field)]),
    )
  }

  private collection(kind: 'array' | 'map', written: AvroType, items: AvroType): object {
    const members: unknown[] = []
    for (let count; (count = Number(this.input.sint64())) !== 0;) {
      // A negative count is followed by the size of its block.
      if (count < 0) this.input.sint64()
      for (let left = Math.abs(count); left > 0; left--) {
        const key = kind === 'map' && decoder.decode(this.take(Number(this.input.sint64())))
        const item = this.read(written, items)
        members.push(key === false ? item : [key, item])
      }
    }
    return kind === 'array' ? members : Object.fromEntries(members as [string, unknown][])
  }

  private choice<Option>(options: readonly Option[], what: string, index = Number(this.input.sint64())): Option {
    const option = options[index]
    if (option === undefined) throw new Error(`${index} is out of range for the ${what}.`)
    return option
  }

  private take(length: number): Uint8Array {
    const { input, bytes } = this
    if (length < 0 || input.pos + length > bytes.length) throw new Error('The bytes end too soon.')
    return bytes.subarray(input.pos, (input.pos += length))
  }
}

function defaultOf({ name, type, default: value }: RecordField): unknown {
  if (value === undefined) throw new Error(`The field "${name}" was not written, and has no default.`)
  return readAvro(writeAvro(type, value, 'default'), type)
}

/** Throws for bytes that the writer's type did not make, or that the reader's cannot take. */
export function readAvro(bytes: Uint8Array, writer: AvroType, reader = writer): unknown {
  return new Reader(bytes).all(writer, reader)
}
