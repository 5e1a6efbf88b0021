import { fromBinary, fromJson, toBinary, toJson, type DescMessage, type JsonValue } from '@bufbuild/protobuf'
import { BinaryReader, BinaryWriter } from '@bufbuild/protobuf/wire'
import type { CompiledCheck } from '@/lib/formats/check-compiler'
import { compileMessageCheck } from '@/lib/formats/protobuf/compile-check'
import { registryOf } from '@/lib/formats/protobuf/descriptor/file-registry'
import { missingSecurityFields } from '@/lib/formats/protobuf/presence'
import { fullNameOf, type FieldType, type Message, type ProtoSchema } from '@/lib/formats/protobuf/types'
import { fieldFor, isOrdinary } from '@/lib/formats/protobuf/validate'
import type { Json } from '@/lib/model/json'
import { invalid } from '../errors'
import { ApprovedVersion, refuse, type Opened } from './approved-version'
import { textOf, type Native } from './plain-value'

/** Undefined inside a `Struct` and its like, which have no fields. */
type Node = FieldType | undefined

/** A field's tag is at least 8, and the count of a message's indexes, as a zigzag, is less. */
const LEAST_TAG = 8

/** Payloads are in Protobuf's JSON mapping, and are read back under the names that the `.proto` gives. */
export class ProtobufVersion extends ApprovedVersion<Node> {
  private readonly file = (this.parsed.schema as ProtoSchema).file
  readonly root = (this.parsed.schema as ProtoSchema).payloads[0] as Message
  private readonly index = this.file.messages.indexOf(this.root)
  override readonly preamble =
    this.index === 0 ? Uint8Array.of(0) : new BinaryWriter().sint32(1).sint32(this.index).finish()
  private readonly registry = registryOf(this.file)
  private readonly type = this.registry.getMessage(fullNameOf(this.root)) as DescMessage
  private readonly required = [...this.tagged].filter(([, tags]) => tags.includes('security')).map(([path]) => path)

  override checkPresence(payload: unknown): void {
    for (const path of this.required) refuse(missingSecurityFields(this.root, payload as Json, path))
  }

  readBy(reader: this, payload: unknown): unknown {
    return reader.fromBytes(this.toBytes(payload))
  }

  toBytes(payload: unknown): Uint8Array {
    return toBinary(this.type, fromJson(this.type, payload as JsonValue, { registry: this.registry }))
  }

  fromBytes(bytes: Uint8Array): unknown {
    const { type, registry } = this
    return toJson(type, fromBinary(type, bytes), { registry, useProtoFieldName: true, alwaysEmitImplicit: true })
  }

  /** Some clients write no indexes. */
  override withoutPreamble(bytes: Uint8Array): Uint8Array {
    if ((bytes[0] ?? LEAST_TAG) >= LEAST_TAG) return bytes
    const reader = new BinaryReader(bytes)
    const count = reader.sint32()
    if (count < 0 || count > 1 || (count && reader.sint32()) !== this.index)
      throw invalid('/data', `It holds another message than ${this.root.name}, which is the event.`)
    return bytes.subarray(reader.pos)
  }

  open(node: Node, value: object): Opened<Node> {
    if (Array.isArray(value)) return { holders: [], step: () => ({ node }) }
    if (node?.kind !== 'message' || node.isMapEntry || !isOrdinary(node))
      return {
        holders: [],
        step: () => ({
          node: node?.kind === 'message' && node.isMapEntry ? node.fields[1]?.type : undefined,
          isEntry: true,
        }),
      }
    return {
      holders: [node],
      step(key) {
        const field = fieldFor(node, key)
        return { node: field?.type, field: field?.name }
      },
    }
  }

  override misreadsCiphertext(node: Node): boolean {
    return node?.name === 'FieldMask'
  }

  protected compile(): CompiledCheck {
    return compileMessageCheck(this.root)
  }

  protected convert(value: Native): unknown {
    return typeof value === 'object' ? textOf(value) : String(value)
  }
}
