import type { CompiledCheck } from '@/lib/formats/check-compiler'
import type { Field, PayloadProblem } from '@/lib/formats/format'
import type { ParsedSchema } from '@/lib/formats/parsed-schema'
import type { ContractSchema, ContractVersion } from '@/lib/interchange/contract-terms'
import { CONTENT_TYPES } from '@/lib/model/content-type'
import type { Json } from '@/lib/model/json'
import { InvalidEvent } from '../errors'
import { mapFields } from './map-fields'
import { plainValue, type Native } from './plain-value'

/** What the schema says of one member of a value. */
export interface Step<Node> {
  node: Node
  /** A field's name. */
  field?: string
  /** Its key is data, as in a map. */
  isEntry?: boolean
}

/** An object or an array, as the schema sees it. */
export interface Opened<Node> {
  /** The types that declare its fields. One that is met again inside itself is recursive. */
  holders: readonly object[]
  step(key: string): Step<Node>
}

/** One version of a schema, ready to check, write and read payloads. `Node` is a type in the format's own model. */
export abstract class ApprovedVersion<Node = unknown> {
  abstract readonly root: Node
  /** The media type of `toBytes`. */
  readonly contentType: string
  /** What Confluent's wire format puts between the id and the payload. */
  readonly preamble: Uint8Array = new Uint8Array()
  private confirms?: CompiledCheck
  private examples?: Map<string, unknown>
  private paths?: Set<string>
  private knownTagged?: Map<string, string[]>

  constructor(
    readonly schema: ContractSchema,
    readonly terms: ContractVersion,
    protected readonly parsed: ParsedSchema,
  ) {
    this.contentType = CONTENT_TYPES[terms.source.format]
  }

  get label(): string {
    return `version ${this.terms.version} of ${this.schema.name}`
  }

  get fields(): Field[] {
    return this.parsed.fields
  }

  /** The tags of each field that has any, by its path. Those of the payload as a whole are under the empty path. */
  get tagged(): Map<string, string[]> {
    if (!this.knownTagged) {
      const tagged = (this.knownTagged = new Map(
        Object.entries(this.schema.tags ?? {}).filter(([, tags]) => tags.length > 0),
      ))
      for (const { path, tags } of [{ path: '', tags: this.parsed.tags }, ...this.parsed.fields])
        if (tags.length > 0) tagged.set(path, [...tags, ...(tagged.get(path) ?? [])])
    }
    return this.knownTagged
  }

  /** The payload in the form that the other methods take. Throws `InvalidEvent`. */
  checked(data: unknown): unknown {
    if ((this.confirms ??= this.compile())(data)) return data
    const payload = plainValue(data, (value) => this.convert(value))
    refuse(this.parsed.validate(payload as Json))
    return payload
  }

  hasField(path: string): boolean {
    return (this.paths ??= new Set(this.parsed.fields.map((field) => field.path))).has(path)
  }

  /** What the schema's own example has in a field. */
  exampleAt(path: string): unknown {
    if (!this.examples) {
      const examples = (this.examples = new Map())
      const example = this.parsed.example()
      mapFields(this, example === undefined ? null : this.complete(example), [], ({ path, value, isKey }) => {
        if (!isKey) examples.set(path, value)
        return value
      })
    }
    return this.examples.get(path) ?? undefined
  }

  /** Checks what is asked of a valid payload beyond its schema. Throws `InvalidEvent`. */
  checkPresence(_payload: unknown): void {}

  /** Refuses a valid value of a producer's that would be written as another than it looks. Throws `InvalidEvent`. */
  checkMeaning(_payload: unknown): void {}

  /** Whether a field's type would make readers take ciphertext for a value, though the schema allows it. */
  misreadsCiphertext(_node: Node, _value: unknown): boolean {
    return false
  }

  /** The payload as a consumer with that version gets it: with defaults, and each field under its declared name. */
  abstract readBy(reader: this, payload: unknown): unknown
  abstract toBytes(payload: unknown): Uint8Array
  abstract fromBytes(bytes: Uint8Array): unknown
  abstract open(node: Node, value: object): Opened<Node>
  protected abstract compile(): CompiledCheck
  protected abstract convert(value: Native): unknown

  /** The payload with each value that would be written, though the producer left it out. */
  complete(payload: unknown): unknown {
    return payload
  }

  toJson(payload: unknown): string {
    return JSON.stringify(payload)
  }

  fromJson(text: string): unknown {
    return JSON.parse(text)
  }

  withoutPreamble(bytes: Uint8Array): Uint8Array {
    return bytes
  }
}

export function refuse(problems: PayloadProblem[]): void {
  if (problems.length > 0)
    throw new InvalidEvent(problems.map(({ pointer, message }) => ({ pointer: `/data${pointer}`, message })))
}

const decoder = new TextDecoder('utf-8', { fatal: true })

export function utf8(bytes: Uint8Array): string {
  return decoder.decode(bytes)
}
