import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { jsonPair } from './json-generator'
import { race, type Row } from './measure'
import { BUF, BUF_WIRE_RULES, EVSEAL } from './programs'
import { schemaPair } from './schema-generator'

const FILES = {
  avro: 'event.avsc',
  protobuf: 'event.proto',
  'json-schema': 'event.schema.json',
  'json-structure': 'event.jstruct.json',
} as const

/** Needs the built binary: `npm run build:cli`. */
export async function rows(): Promise<Row[]> {
  const cwd = mkdtempSync(join(tmpdir(), 'evseal-bench-'))
  const writeSchemas = (seed: number): [null] => {
    for (const side of ['old', 'new'] as const) {
      mkdirSync(join(cwd, side), { recursive: true })
      for (const format of ['json-schema', 'json-structure'] as const) {
        writeFileSync(join(cwd, side, FILES[format]), jsonPair(format, 1000, seed)[side])
      }
      for (const format of ['avro', 'protobuf'] as const) {
        writeFileSync(join(cwd, side, FILES[format]), schemaPair(format, 1000, seed)[side])
      }
    }
    return [null]
  }
  const start =
    (program: string, ...args: string[]) =>
    () =>
      execFileSync(program, args, { cwd })
  const diff = (file: string): (() => unknown) => start(process.execPath, EVSEAL, 'diff', `old/${file}`, `new/${file}`)
  try {
    const times = race(writeSchemas, {
      node: start(process.execPath, '-e', '0'),
      avro: diff(FILES.avro),
      protobuf: diff(FILES.protobuf),
      jsonSchema: diff(FILES['json-schema']),
      jsonStructure: diff(FILES['json-structure']),
      buf: start(BUF, 'breaking', 'new', '--against', 'old', ...BUF_WIRE_RULES),
    })
    const row = (work: string, time: number, target?: number): Row => ({
      work,
      figure: time / times.node,
      unit: '×',
      target,
      yardstick: 'node -e 0',
    })
    return [
      row('evseal diff, Avro, 1000 fields', times.avro, 1.7),
      row('evseal diff, Protobuf, 1000 fields', times.protobuf, 1.7),
      row('evseal diff, JSON Schema, 1000 fields', times.jsonSchema, 1.7),
      row('evseal diff, JSON Structure, 1000 fields', times.jsonStructure, 1.7),
      row('buf breaking, 1000 fields', times.buf),
    ]
  } finally {
    rmSync(cwd, { recursive: true })
  }
}
