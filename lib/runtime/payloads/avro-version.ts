import { parse, stringify } from 'lossless-json'
import { readAvro, writeAvro } from '@/lib/formats/avro/binary'
import { compileAvroCheck } from '@/lib/formats/avro/compile-check'
import { NULL } from '@/lib/formats/avro/primitives'
import { logicalOf, type AvroSchema, type AvroType } from '@/lib/formats/avro/types'
import { Validator } from '@/lib/formats/avro/validate'
import type { CompiledCheck } from '@/lib/formats/check-compiler'
import type { Json } from '@/lib/model/json'
import { invalid } from '../errors'
import { ApprovedVersion, type Opened } from './approved-version'
import { mapFields } from './map-fields'
import { asBuffer, plainValue, type Native } from './plain-value'

function branchOf(type: AvroType, value: unknown): [AvroType | undefined, unknown] {
  return type.kind === 'union' ? new Validator('payload').branchOf(type, value as Json) : [type, value]
}

function exactNumber(digits: string): number | bigint {
  const number = Number(digits)
  return Number.isSafeInteger(number) || !/^-?\d{1,19}$/.test(digits) ? number : BigInt(digits)
}

export class AvroVersion extends ApprovedVersion<AvroType> {
  readonly root = (this.parsed.schema as AvroSchema).root
  private readonly hasDecimals = this.parsed.fields.some(({ type }) => type.includes('decimal'))

  readBy(reader: this, payload: unknown): unknown {
    return readAvro(this.toBytes(payload), this.root, reader.root)
  }

  toBytes(payload: unknown): Uint8Array {
    return writeAvro(this.root, payload)
  }

  fromBytes(bytes: Uint8Array): unknown {
    return readAvro(bytes, this.root)
  }

  override complete(payload: unknown): unknown {
    return this.readBy(this, payload)
  }

  override toJson(payload: unknown): string {
    const written = (value: Native): unknown =>
      value instanceof Uint8Array
        ? asBuffer(value).toString('latin1')
        : typeof value === 'number'
          ? String(value)
          : value
    const plain = plainValue(this.complete(payload), written)
    try {
      return JSON.stringify(plain)
    } catch {
      // It holds a bigint.
      return stringify(plain) ?? ''
    }
  }

  override fromJson(text: string): unknown {
    // Only a long of 16 digits or more can lose some in a double.
    return /[:,[]\s*-?\d{16}/.test(text) ? parse(text, null, exactNumber) : JSON.parse(text)
  }

  open(node: AvroType, value: object): Opened<AvroType> {
    const [type = NULL, inner] = branchOf(node, value)
    if (inner !== value) return { holders: [], step: () => ({ node: type }) }
    if (type.kind === 'record')
      return { holders: [type], step: (key) => ({ node: type.fieldsByName.get(key)?.type ?? NULL, field: key }) }
    return { holders: [], step: () => ({ node: 'items' in type ? type.items : NULL, isEntry: type.kind === 'map' }) }
  }

  /** A string stands for bytes, a character each, so the decimal "12.34" would arrive as 2112952860.68. */
  override checkMeaning(payload: unknown): void {
    if (!this.hasDecimals) return
    mapFields(this, payload, [], ({ node, value, pointer, isKey }) => {
      if (isKey || typeof value !== 'string' || !/^-?\d+(\.\d+)?$/.test(value)) return value
      if (!logicalOf(branchOf(node as AvroType, value)[0] ?? NULL)?.name.endsWith('decimal')) return value
      throw invalid(`/data${pointer}`, 'Give a decimal as a Uint8Array: its unscaled value, big-endian and signed.')
    })
  }

  override misreadsCiphertext(node: AvroType, value: unknown): boolean {
    return logicalOf(branchOf(node, value)[0] ?? NULL) !== undefined
  }

  protected compile(): CompiledCheck {
    return compileAvroCheck(this.root)
  }

  protected convert(value: Native): unknown {
    return value
  }
}
