import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { parseJson } from '@/lib/formats/json-text'
import { digestOf } from '@/lib/model/digest'
import { isJsonObject, type Json } from '@/lib/model/json'
import type { Sample } from '@/lib/model/kinds/hit-list'
import { LIMITS } from '@/lib/model/limits'
import { checkText } from '../classify'
import { holdsCredential, REDACTED, redacted } from './secrets'
import { readTable } from './table'
import { Unusable } from './unusable'

const FIRST_ITEMS = 3
const MOST_ITEMS = 30
const LONGEST_TEXT = 2000

/** Only decimals count, so that an id such as 007 or 1e5 stays text. */
const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+(e[+-]\d\d?)?)?$/i
/** A comma before three digits may part thousands, so one cell of a column has to be without that doubt. */
const DECIMAL_COMMA = /,(\d\d?|\d{4,})$/

function fromXml(text: string): Json {
  const verdict = XMLValidator.validate(text)
  if (/^<(!doctype )?html/i.test(text)) throw new Unusable('This is a web page, and not data.')
  if (verdict !== true) throw new Unusable(`Line ${verdict.err.line}: It is not valid XML. ${verdict.err.msg}`)
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignoreDeclaration: true,
    ignorePiTags: true,
    removeNSPrefix: true,
    parseAttributeValue: true,
    numberParseOptions: { hex: false, leadingZeros: false, eNotation: false },
  })
  try {
    return parser.parse(text) as Json
  } catch (error) {
    throw new Unusable(`The XML cannot be read. ${(error as Error).message}`)
  }
}

function fromTable(text: string): Json {
  const table = readTable(text)
  if (table.length < 2) return text
  // A title above the header fills fewer cells than it.
  const filled = table.slice(0, 10).map((cells) => cells.filter(Boolean).length)
  const [header = [], ...lines] = table.slice(filled.findIndex((count) => count * 2 > Math.max(...filled)))
  const repeated = header.find((name, at) => name && header.indexOf(name) < at)
  if (repeated) throw new Unusable(`Two columns are named "${repeated}".`)
  const columns = header.flatMap((name, at) => {
    const cells = lines.map((line) => line[at] ?? '').filter(Boolean)
    const hasCommas = cells.some((cell) => DECIMAL_COMMA.test(cell))
    return name || cells.length > 0
      ? {
          name: name || `column ${at + 1}`,
          at,
          isNumeric: cells.every((cell) => NUMBER.test(hasCommas ? cell.replace(',', '.') : cell)),
        }
      : []
  })
  return lines.map((line) =>
    Object.fromEntries(
      columns.map(({ name, at, isNumeric }) => [
        name,
        !line[at] ? null : isNumeric ? Number(line[at].replace(',', '.')) : line[at],
      ]),
    ),
  )
}

function bodyOf(given: string): Json {
  const flaw = checkText({ path: '', text: given })
  if (flaw) throw new Unusable(flaw.message.replace('The file', 'The body'))
  const text = given.trim()
  if (text.startsWith('<')) return fromXml(text)
  const { value, problem } = parseJson(text, LIMITS.fileSize)
  if (!problem) return value
  if (!/^[{[]/.test(text)) return fromTable(text)
  const lines = text.split(/[\r\n]+/).map((line) => parseJson(line).value)
  if (lines.every((line) => line !== undefined)) return lines
  throw Unusable.of({ line: problem.range?.line, message: `It is not valid JSON. ${problem.message}` })
}

/** Each path with each type that it has, and each object's set of keys. */
function addTraits(value: Json, path: string, traits: Set<string>): void {
  if (Array.isArray(value)) return value.forEach((item) => addTraits(item, `${path}[]`, traits))
  if (!isJsonObject(value))
    return void traits.add(`${path} ${value === null ? 'null' : Number.isInteger(value) ? 'integer' : typeof value}`)
  for (const [key, member] of Object.entries(value)) addTraits(member, `${path}.${key}`, traits)
  traits.add(`${path} {${Object.keys(value).sort().join()}}`)
}

/** Of a list it keeps the first items, and those that show something new, such as a null or a missing field. */
function trimmed(value: Json, isSecret: boolean, secrets: readonly string[]): Json {
  if (typeof value === 'string') return isSecret ? REDACTED : redacted(value, secrets).slice(0, LONGEST_TEXT)
  if (isJsonObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => [
        redacted(name, secrets),
        trimmed(member, isSecret || holdsCredential(name), secrets),
      ]),
    )
  // A number stays one, or the drafted schema would have the wrong type.
  if (typeof value === 'number' && (isSecret || secrets.includes(String(value)))) return 0
  if (!Array.isArray(value)) return value
  const traits = new Set<string>()
  const telling = value.filter((item, at) => {
    const known = traits.size
    addTraits(item, '', traits)
    return at < FIRST_ITEMS || traits.size > known
  })
  return telling.slice(0, MOST_ITEMS).map((item) => trimmed(item, isSecret, secrets))
}

export interface SampleInput extends Pick<Sample, 'origin' | 'at'> {
  /** JSON, JSON Lines, XML or CSV. Several are the messages of one listening. */
  texts: string[]
  secrets?: string[]
}

export function readSample({ texts, secrets = [], ...provenance }: SampleInput): Sample {
  const bodies = texts.map(bodyOf)
  const whole = bodies.length === 1 ? (bodies[0] ?? null) : bodies.flat()
  const body = trimmed(whole, false, secrets)
  if (JSON.stringify(body).length > LIMITS.sampleLength)
    throw new Unusable(
      `Even with its lists cut short, it has more than the limit of ${LIMITS.sampleLength} characters. Ask upstream for less.`,
    )
  return { ...provenance, digest: digestOf({ whole }), body }
}
