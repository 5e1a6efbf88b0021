import {
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
  type DescriptorProto,
  type FieldDescriptorProto as Field,
} from '@bufbuild/protobuf/wkt'
import { UnprintableDescriptor } from './constants'

/** The messages of one scope. They are printed in their order, by which the wire format counts them. */
export class NestedMessages {
  private readonly positions: Map<string, number>
  /** Those that a map or a group declares. */
  private readonly implied = new Map<Field, number>()
  private readonly impliedPositions = new Set<number>()
  private next = 0

  constructor(
    readonly scope: string,
    private readonly messages: DescriptorProto[],
    fields: Field[],
  ) {
    this.positions = new Map(
      messages.flatMap(({ name }, index) => [[name, index] as const, [`${scope}.${name}`, index]]),
    )
    for (const field of fields) {
      const position = this.positions.get(field.typeName) ?? -1
      const isMap = field.label === Label.REPEATED && messages[position]?.options?.mapEntry
      if (!isMap && field.type !== Type.GROUP) continue
      if (position === -1 || this.impliedPositions.has(position))
        throw new UnprintableDescriptor(`The field "${field.name}" has no message of its own beside it.`)
      this.implied.set(field, position)
      this.impliedPositions.add(position)
    }
  }

  impliedBy(field: Field): DescriptorProto | undefined {
    return this.messages[this.implied.get(field) ?? -1]
  }

  /** Those not yet printed that come before the first that these fields declare, or with no fields, all that remain. */
  takeBefore(fields?: Field[]): DescriptorProto[] {
    const end = fields ? (fields.map((field) => this.implied.get(field)).find((at) => at !== undefined) ?? 0) : Infinity
    const start = this.next
    this.next = Math.max(start, end)
    return this.messages.slice(start, end).filter((_, index) => !this.impliedPositions.has(start + index))
  }
}
