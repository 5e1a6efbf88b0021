import avsc from 'avsc'
import { compareSchemas } from '@/lib/formats/compare'
import { race, type Row } from './measure'
import { schemaPair, type SchemaPair } from './schema-generator'

type Format = 'avro' | 'protobuf'

/** Each batch holds about this many fields, whatever the size of its schemas. */
const BATCH_FIELDS = 10_000

function batches(format: Format, fields: number): (round: number) => SchemaPair[] {
  const count = BATCH_FIELDS / fields
  return (round) => Array.from({ length: count }, (_, index) => schemaPair(format, fields, round * count + index))
}

function compare(format: Format, pair: SchemaPair): void {
  if (!compareSchemas({ format, old: pair.old, new: pair.new }).safe)
    throw new Error('A generated change must be safe.')
}

function avscType(text: string): avsc.Type {
  return avsc.Type.forSchema(JSON.parse(text) as avsc.Schema)
}

function avroRows(fields: number): Row[] {
  const parse = (pair: SchemaPair): unknown => [JSON.parse(pair.old), JSON.parse(pair.new)]
  const ours = race(batches('avro', fields), { parse, evseal: (pair) => compare('avro', pair) }, { warmUps: 8 })
  // It races apart, because the code that it generates leaves garbage for whoever runs next.
  const resolve = (pair: SchemaPair): unknown => avscType(pair.new).createResolver(avscType(pair.old))
  const theirs = race(batches('avro', fields), { parse, resolve }, { rounds: 3, warmUps: 1 })
  const yardstick = 'JSON.parse of both'
  return [
    {
      work: `compareSchemas, Avro, ${fields} fields`,
      figure: ours.evseal / ours.parse,
      unit: '×',
      target: 1.8,
      yardstick,
    },
    { work: `avsc's resolver, ${fields} fields`, figure: theirs.resolve / theirs.parse, unit: '×', yardstick },
  ]
}

function growthRows(format: Format, label: string): Row[] {
  const [small = 0, medium = 0, large = 0] = [50, 1000, 10_000].map(
    (fields) => race(batches(format, fields), { evseal: (pair) => compare(format, pair) }, { rounds: 9 }).evseal,
  )
  return [
    { work: `compareSchemas, ${label}, 1000 fields`, figure: medium, unit: 'ms' },
    {
      work: `compareSchemas, ${label}, a field among 10000`,
      figure: large / 10_000 / (small / 50),
      unit: '×',
      yardstick: 'a field among 50',
    },
  ]
}

export async function rows(): Promise<Row[]> {
  return [...avroRows(50), ...avroRows(1000), ...growthRows('avro', 'Avro'), ...growthRows('protobuf', 'Protobuf')]
}
