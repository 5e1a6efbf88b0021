export interface Scalar {
  kind: 'scalar'
  name: string
  /** Types of one encoding can read each other's bytes, though not always to the same value. */
  encoding: 'varint' | 'zigzag' | 'fixed32' | 'fixed64' | 'float' | 'double' | 'string' | 'bytes'
  /** For the types that hold whole numbers, `bool` among them. */
  range?: IntegerRange
}

export interface IntegerRange {
  bits: number
  signed: boolean
  min: bigint
  max: bigint
}

function integer(name: string, encoding: Scalar['encoding'], bits: number, signed: boolean): Scalar {
  const count = 1n << BigInt(bits)
  const min = signed ? -count / 2n : 0n
  return { kind: 'scalar', name, encoding, range: { bits, signed, min, max: min + count - 1n } }
}

export const INT32 = integer('int32', 'varint', 32, true)

export const SCALARS: ReadonlyMap<string, Scalar> = new Map(
  [
    INT32,
    integer('int64', 'varint', 64, true),
    integer('uint32', 'varint', 32, false),
    integer('uint64', 'varint', 64, false),
    integer('bool', 'varint', 1, false),
    integer('sint32', 'zigzag', 32, true),
    integer('sint64', 'zigzag', 64, true),
    integer('fixed32', 'fixed32', 32, false),
    integer('sfixed32', 'fixed32', 32, true),
    integer('fixed64', 'fixed64', 64, false),
    integer('sfixed64', 'fixed64', 64, true),
    ...(['float', 'double', 'string', 'bytes'] as const).map((name): Scalar => ({
      kind: 'scalar',
      name,
      encoding: name,
    })),
  ].map((scalar) => [scalar.name, scalar]),
)

/** Decimal, hexadecimal or octal, with an optional sign. */
export function parseInteger(literal: string): bigint | undefined {
  const [, sign, digits] = /^(-?)(0[xX][\da-fA-F]+|0[0-7]*|[1-9]\d*)$/.exec(literal) ?? []
  if (digits === undefined || digits.length > 30) return undefined
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, '0o'))
  return sign ? -magnitude : magnitude
}
