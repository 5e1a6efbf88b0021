import { compareSchemas } from '@/lib/formats/compare'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import { jsonPair, type JsonFormat } from './json-generator'
import { race, type Row } from './measure'
import type { SchemaPair } from './schema-generator'

const SIZES = [50, 1000, 10_000]
/** Each batch holds about this many fields, whatever the size of its schemas. */
const BATCH_FIELDS = 10_000

function comparisonRow(format: JsonFormat, fields: number): Row {
  const count = BATCH_FIELDS / fields
  const pairs = (round: number): SchemaPair[] =>
    Array.from({ length: count }, (_, index) => jsonPair(format, fields, round * count + index))
  const times = race(
    pairs,
    {
      parse: (pair) => [JSON.parse(pair.old), JSON.parse(pair.new)],
      evseal: (pair) => {
        if (!compareSchemas({ format, ...pair }).safe) throw new Error('A generated change must be safe.')
      },
    },
    { warmUps: 8 },
  )
  const work = `compareSchemas, ${FORMAT_LABELS[format]}, ${fields} fields`
  return { work, figure: times.evseal / times.parse, unit: '×', target: 5, yardstick: 'JSON.parse of both' }
}

export async function rows(): Promise<Row[]> {
  const formats = ['json-schema', 'json-structure'] as const
  return formats.flatMap((format) => SIZES.map((fields) => comparisonRow(format, fields)))
}
