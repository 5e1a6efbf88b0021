import type { z } from 'zod'
import type { FilePlace } from '@/lib/model/catalog-input'
import type { Severity, TextRange } from '@/lib/model/finding'
import { isJsonObject, type Json, toPointer } from '@/lib/model/json'
import { digitsOf, withRoundedNumbers } from '../../exact-numbers'
import { HINTS } from '../hints'
import type { References } from './references'

/** A parsed file. That of a Protobuf schema is its text. */
export interface Tree {
  path: string
  document: Json
  locate(pointer: string): TextRange | undefined
}

/** A value, where it is written. */
export interface Spot {
  tree: Tree
  pointer: string
  value: Json | undefined
}

export function childOf({ tree, pointer, value }: Spot, key: string | number): Spot {
  const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key)
  return { tree, pointer: pointer + toPointer([key]), value: has ? (value as Record<string, Json>)[key] : undefined }
}

export const placeOf = ({ tree, pointer }: Spot): FilePlace => ({ file: tree.path, ...tree.locate(pointer) })

export const identityOf = ({ tree, pointer }: Spot): string => `${tree.path}#${pointer}`

/** A part of a document as it is meant: references are followed and traits merged, but only where it is read. */
export class Part {
  private constructor(
    readonly references: References,
    /** Before any reference is followed. */
    readonly written: Spot,
    /** The first wins. There are several only for mappings that traits add to. */
    private readonly layers: Spot[],
  ) {}

  static at(references: References, written: Spot): Part {
    return new Part(references, written, [references.follow(written) ?? { ...written, value: undefined }])
  }

  get spot(): Spot {
    return this.layers[0] ?? this.written
  }

  get value(): Json | undefined {
    return this.layers[0]?.value ?? undefined
  }

  get isMapping(): boolean {
    return isJsonObject(this.value)
  }

  /** YAML takes an unquoted `1` for a number, where text is meant. */
  get text(): string | undefined {
    const { value } = this
    if (typeof value === 'number') return String(value)
    return typeof value === 'string' && value.trim() ? (digitsOf(value) ?? value) : undefined
  }

  get integer(): number | undefined {
    const number = Number(this.text)
    return Number.isSafeInteger(number) ? number : undefined
  }

  get place(): FilePlace {
    return placeOf(this.spot)
  }

  get(...path: string[]): Part {
    return path.reduce<Part>((part, key) => part.child(key), this)
  }

  /** This part if it is there, or else the other. */
  or(other: Part): Part {
    return this.value === undefined ? other : this
  }

  entries(): [string, Part][] {
    if (this.value !== undefined && !this.isMapping) this.flag('error', 'This has to be a mapping.')
    const keys = this.layers.flatMap(({ value }) => (isJsonObject(value) ? Object.keys(value) : []))
    return [...new Set(keys)].map((key) => [key, this.child(key)])
  }

  items(): Part[] {
    const { value } = this
    if (Array.isArray(value)) return value.map((_, index) => Part.at(this.references, childOf(this.spot, index)))
    if (value !== undefined) this.flag('error', 'This has to be a list.')
    return []
  }

  /** Later traits win over earlier ones. They win over the object itself in 2.x, and lose to it in 3.x. */
  withTraits(traitsWin: boolean): Part {
    const traits = this.get('traits')
      .items()
      .flatMap((trait) => (trait.isMapping ? trait.layers : []))
      .reverse()
    return new Part(this.references, this.written, traitsWin ? [...traits, this.spot] : [this.spot, ...traits])
  }

  hints<Hints extends object>(shape: z.ZodType<Partial<Hints>>): Partial<Hints> {
    const part = this.get(HINTS)
    const { data, error } = shape.safeParse(withRoundedNumbers(part.value ?? {}))
    const [issue] = error?.issues ?? []
    if (issue) part.flag('error', `${[HINTS, ...issue.path].join('.')} is not valid. ${issue.message}.`)
    return data ?? {}
  }

  flag(severity: Severity, message: string, fix?: string, rule = 'asyncapi/invalid'): void {
    this.references.report(this.spot, { rule, severity, message, fix })
  }

  private child(key: string): Part {
    const children = this.layers.map((layer) => childOf(layer, key))
    const present = children.filter(({ value }) => value !== undefined)
    const layers = present.flatMap((spot) => this.references.follow(spot) ?? [])
    const end = layers.findIndex(({ value }) => !isJsonObject(value))
    const written = present[0] ?? children.at(-1) ?? this.written
    return new Part(this.references, written, end < 0 ? layers : layers.slice(0, Math.max(end, 1)))
  }
}
