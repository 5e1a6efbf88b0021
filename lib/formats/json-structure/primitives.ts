import { Pattern } from '../json-shapes/patterns/pattern'
import { ANY_KIND, Kind, NUMBER, shapeOf, type Shape } from '../json-shapes/shape'

const INTEGER = Pattern.builtIn(String.raw`-?(?:0|[1-9]\d*)`)
const NATURAL = Pattern.builtIn(String.raw`0|[1-9]\d*`)
const DECIMAL = Pattern.builtIn(String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?`)

const FOURTH = '(?:0[48]|[2468][048]|[13579][26])'
const LEAP_YEAR = String.raw`(?:\d\d${FOURTH}|(?:00|${FOURTH})00)`
const MONTH_DAY = String.raw`(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`
const DATE = String.raw`(?:\d{4}-${MONTH_DAY}|${LEAP_YEAR}-02-29)`
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`
const TIME = String.raw`${CLOCK}:(?:[0-5]\d|60)(?:\.\d+)?`
const OFFSET = `(?:[Zz]|[+-]${CLOCK})`
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
const LABEL = String.raw`[A-Za-z\d]+(?:-+[A-Za-z\d]+)*`

const text = (source: string): Shape => shapeOf({ kinds: Kind.string, string: { syntax: Pattern.builtIn(source) } })
const floating = (maximum: number): Shape => shapeOf({ kinds: NUMBER, number: { minimum: -maximum, maximum } })

/** Integers wider than 32 bits travel as strings. */
function integer(bits: number, isSigned: boolean): Shape {
  const count = 2n ** BigInt(bits)
  const [least, most] = isSigned ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n]
  if (bits <= 32) return shapeOf({ kinds: Kind.integer, number: { minimum: Number(least), maximum: Number(most) } })
  const numeric = { minimum: String(least), maximum: String(most), multipleOf: '1' }
  return shapeOf({ kinds: Kind.string, string: { syntax: isSigned ? INTEGER : NATURAL, numeric } })
}

function blocks(digit: string, size: number, endings: number[]): Pattern {
  const tails = endings.map((length) => `${digit}{${length}}(?:={${size - length}})?`)
  return Pattern.builtIn(`(?:${digit}{${size}})*(?:${tails.join('|')})?`)
}

export const ENCODINGS = new Map([
  ['base64', blocks('[A-Za-z0-9+/]', 4, [2, 3])],
  ['base64url', blocks('[A-Za-z0-9_-]', 4, [2, 3])],
  ['base16', Pattern.builtIn('(?:[0-9A-Fa-f]{2})*')],
  ['base32', blocks('[A-Z2-7]', 8, [2, 4, 5, 7])],
  ['base32hex', blocks('[0-9A-V]', 8, [2, 4, 5, 7])],
])

/** The values of `format` that are checked. The others are annotations. */
export const FORMATS = new Map([
  ['email', Pattern.builtIn(String.raw`[^\s@]+@${LABEL}(?:\.${LABEL})*`)],
  ['hostname', Pattern.builtIn(String.raw`${LABEL}(?:\.${LABEL})*`)],
  ['ipv4', Pattern.builtIn(String.raw`${OCTET}(?:\.${OCTET}){3}`)],
  ['ipv6', Pattern.builtIn(String.raw`(?:[0-9A-Fa-f]{0,4}:){2,7}(?:[0-9A-Fa-f]{0,4}|${OCTET}(?:\.${OCTET}){3})`)],
])

/** The rules that each type brings. Shapes share them until a keyword adds to them. */
export const PRIMITIVES = new Map<string, Shape>(
  Object.entries({
    string: shapeOf({ kinds: Kind.string }),
    number: shapeOf({ kinds: NUMBER }),
    boolean: shapeOf({ kinds: Kind.boolean }),
    null: shapeOf({ kinds: Kind.null }),
    any: shapeOf({ kinds: ANY_KIND }),
    integer: integer(32, true),
    ...Object.fromEntries(
      [8, 16, 32, 64, 128].flatMap((bits) => [
        [`int${bits}`, integer(bits, true)],
        [`uint${bits}`, integer(bits, false)],
      ]),
    ),
    float8: floating(3400),
    float: floating(3.4028235e38),
    double: shapeOf({ kinds: NUMBER }),
    decimal: shapeOf({ kinds: Kind.string, string: { syntax: DECIMAL, numeric: {} } }),
    binary: shapeOf({ kinds: Kind.string, string: { syntax: ENCODINGS.get('base64') } }),
    date: text(DATE),
    datetime: text(`${DATE}[Tt]${TIME}${OFFSET}`),
    // The specification's own samples leave out the offset of a time, and give durations fractions of a second.
    time: text(`${TIME}${OFFSET}?`),
    duration: text(
      String.raw`P(?=.)(?:\d+W|(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?)`,
    ),
    uuid: text('[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'),
    // Its test assets refuse a bare word, so a relative reference has to look like one.
    uri: text(String.raw`(?:[A-Za-z][A-Za-z\d+.-]*:|[/.?#]|[\w~%-]+[/.?#])[^\s<>"\\]*`),
    jsonpointer: text('#?(?:/(?:[^~/]|~[01])*)*'),
  }),
)

export const COMPOUNDS = new Map<string, number>([
  ['object', Kind.object],
  ['map', Kind.object],
  ['choice', Kind.object],
  ['array', Kind.array],
  ['set', Kind.array],
  ['tuple', Kind.array],
])
