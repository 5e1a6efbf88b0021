// Believable values for examples and witnesses, chosen by a field's name. People and hosts are the reserved examples.
import { wordsOf } from './renames'

/** The moment at which every sample event happens. */
export const SAMPLE_TIME = '2026-03-14T09:30:00Z'
export const SAMPLE_MILLIS = Date.parse(SAMPLE_TIME)

const UUID = '3f2b8c1e-7d4a-4e6b-9a15-0c8d5e2f7b41'

/** By JSON Schema's names for formats, which the other languages mostly share. */
const BY_FORMAT = new Map(
  Object.entries({
    'date-time': SAMPLE_TIME,
    datetime: SAMPLE_TIME,
    date: '2026-03-14',
    time: '09:30:00Z',
    duration: 'PT5M',
    email: 'ada@example.com',
    'idn-email': 'ada@example.com',
    hostname: 'example.com',
    'idn-hostname': 'example.com',
    ipv4: '192.0.2.1',
    ipv6: '2001:db8::1',
    uri: 'https://example.com/a-1',
    iri: 'https://example.com/a-1',
    'uri-reference': '/a-1',
    'iri-reference': '/a-1',
    'uri-template': 'https://example.com/{id}',
    uuid: UUID,
    'json-pointer': '/id',
    jsonpointer: '/id',
    regex: '^a',
  }),
)

function byWord<T>(rows: [words: string, value: T][]): Map<string, T> {
  return new Map(rows.flatMap(([words, value]) => words.split(' ').map((word) => [word, value] as const)))
}

const STRINGS = byWord([
  ['email mail', 'ada@example.com'],
  ['uuid guid', UUID],
  ['id key ref reference sku number', 'A-1'],
  ['at time timestamp datetime created updated modified', SAMPLE_TIME],
  ['date day birthday', '2026-03-14'],
  ['url uri link href website', 'https://example.com/a-1'],
  ['host hostname domain', 'example.com'],
  ['ip', '192.0.2.1'],
  ['phone mobile telephone', '+1 202 555 0142'],
  ['currency', 'EUR'],
  ['country', 'DE'],
  ['city', 'Berlin'],
  ['street address', '1 Main Street'],
  ['zip postcode postal', '10115'],
  ['language lang locale', 'en'],
  ['timezone tz', 'Europe/Berlin'],
  ['status state', 'active'],
  ['version', '1.0.0'],
  ['amount price total cost', '12.50'],
  ['description comment note notes message text reason summary', 'Leave at the door'],
])

const NUMBERS = byWord([
  ['amount price total cost balance fee', 12.5],
  ['cents', 1250],
  ['quantity qty count', 2],
  ['latitude lat', 52.52],
  ['longitude lon lng', 13.405],
  ['temperature temp', 21.5],
  ['percent percentage humidity', 42.5],
  ['age', 36],
  ['year', 2026],
  ['port', 443],
  ['id', 1001],
])

/** The last word of a name says most about it: `customer_email`, `email_id`. */
function lookUp<T>(table: Map<string, T>, words: string[]): T | undefined {
  return table.get(words.findLast((word) => table.has(word)) ?? '')
}

/** `format` is a name such as `date-time` or `uuid`, and wins over the field's name. */
export function sampleString(name: string, format?: string): string {
  const words = wordsOf(name)
  const telling = words.filter((word) => word === 'email' || word === 'ip')
  return (
    BY_FORMAT.get(format ?? '') ?? lookUp(STRINGS, telling) ?? lookUp(STRINGS, words) ?? (words.join(' ') || 'text')
  )
}

export function sampleNumber(name: string): number {
  return lookUp(NUMBERS, wordsOf(name)) ?? 1.5
}

/** Fits 32 bits unless `wide`, which allows a time in milliseconds. */
export function sampleInteger(name: string, wide = false): number {
  const words = wordsOf(name)
  if (STRINGS.get(words.at(-1) ?? '') === SAMPLE_TIME) return wide ? SAMPLE_MILLIS : SAMPLE_MILLIS / 1000
  const number = lookUp(NUMBERS, words) ?? 1
  // Whole amounts of money are in cents.
  return number === NUMBERS.get('amount') ? number * 100 : Math.trunc(number)
}
