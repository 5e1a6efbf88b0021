import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { race, type Row } from './measure'
import { schemaPair } from './schema-generator'

const EVSEAL = resolve('dist/cli/main.js')
const FILES = { avro: 'event.avsc', protobuf: 'event.proto' } as const

/** The program itself, without the Node script that npm puts in front of it. */
function bufBinary(): string {
  const platform = `${process.platform}-${process.arch === 'arm64' && process.platform === 'linux' ? 'aarch64' : process.arch}`
  return createRequire(import.meta.url).resolve(`@bufbuild/buf-${platform}/bin/buf`)
}

/** Needs the built binary: `npm run build:cli`. */
export async function rows(): Promise<Row[]> {
  const cwd = mkdtempSync(join(tmpdir(), 'evseal-bench-'))
  const writeSchemas = (seed: number): [null] => {
    for (const side of ['old', 'new'] as const) {
      mkdirSync(join(cwd, side), { recursive: true })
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
      buf: start(
        bufBinary(),
        'breaking',
        'new',
        '--against',
        'old',
        '--config',
        '{"version":"v1","breaking":{"use":["WIRE"]}}',
      ),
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
      row('buf breaking, 1000 fields', times.buf),
    ]
  } finally {
    rmSync(cwd, { recursive: true })
  }
}
