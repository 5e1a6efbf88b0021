import type { CompiledCheck } from '@/lib/formats/check-compiler'
import { compileShapeCheck } from '@/lib/formats/json-shapes/compile-check'
import { itemShapes, possiblePartsOf } from '@/lib/formats/json-shapes/parts'
import type { Shape } from '@/lib/formats/json-shapes/shape'
import type { ShapeSchema } from '@/lib/formats/json-shapes/shape-schema'
import { ApprovedVersion, utf8, type Opened, type Step } from './approved-version'
import { textOf, type Native } from './plain-value'

/** JSON Schema and JSON Structure. A place in a payload has each shape that may apply there. */
export class JsonVersion extends ApprovedVersion<readonly Shape[]> {
  private readonly model = this.parsed.schema as ShapeSchema
  readonly root = [(this.model.fullest?.() ?? this.model).root]

  readBy(_reader: this, payload: unknown): unknown {
    return payload
  }

  toBytes(payload: unknown): Uint8Array {
    return Buffer.from(JSON.stringify(payload))
  }

  fromBytes(bytes: Uint8Array): unknown {
    return JSON.parse(utf8(bytes))
  }

  open(shapes: readonly Shape[], value: object): Opened<readonly Shape[]> {
    const parts = possiblePartsOf(shapes)
    const item = (key: string): Step<Shape[]> => ({
      node: itemShapes(parts, Number(key)),
      field: parts.find(({ array }) => array?.names)?.array?.names?.[Number(key)],
    })
    const property = (key: string): Step<Shape[]> => {
      const declared = parts.flatMap(({ object }) => object?.properties.get(key) ?? [])
      if (declared.length > 0) return { node: declared, field: key }
      const others = parts.flatMap(({ object }) =>
        [object?.additional ?? [], object?.patterns?.map(({ shape }) => shape) ?? []].flat(),
      )
      return { node: others, isEntry: true }
    }
    return { holders: parts, step: Array.isArray(value) ? item : property }
  }

  protected compile(): CompiledCheck {
    return compileShapeCheck(this.model)
  }

  protected convert(value: Native): unknown {
    if (typeof value === 'object') return textOf(value)
    if (typeof value === 'number') return undefined
    // JSON Structure writes its wide integers as strings.
    if (this.terms.source.format === 'json-structure') return String(value)
    return Number.isSafeInteger(Number(value)) ? Number(value) : undefined
  }
}
