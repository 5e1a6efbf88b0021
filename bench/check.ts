import { execFileSync, spawnSync } from 'node:child_process'
import { scratchFolder, writeFiles } from '@/lib/testing/command'
import { corpusPath, hasCorpora } from '@/lib/testing/corpora'
import { race, type Row } from './measure'
import { BUF, BUF_WIRE_RULES, EVSEAL } from './programs'
import { schemaPair } from './schema-generator'

const FIELDS = 20
const FEW_ROUNDS = { rounds: 5, warmUps: 1 }

function changedProtobufFiles(files: number): Row {
  const cwd = scratchFolder()
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd })
  const pairs = Array.from({ length: files }, (_, index) => {
    // A retype would also ask for a migration plan, which buf has no notion of.
    const { old } = schemaPair('protobuf', FIELDS, index)
    return { old, new: old.replace(/^message .*\n/m, '$&  string added_later = 9000;\n') }
  })
  const write = (folder: string, side: 'old' | 'new'): void =>
    writeFiles(
      cwd,
      Object.fromEntries(
        pairs.map((pair, index) => [
          `${folder}/event${index}.proto`,
          pair[side].replace(/^package .*;/m, `package shop.e${index};`),
        ]),
      ),
    )

  write('events', 'old')
  git('init', '-q')
  git('add', '.')
  git('commit', '-qm', 'Before')
  write('events', 'new')
  write('before', 'old')
  const times = race(
    () => [null],
    {
      evseal: () =>
        execFileSync(process.execPath, [EVSEAL, 'check', 'events', '--base', 'HEAD'], { cwd, maxBuffer: Infinity }),
      buf: () => execFileSync(BUF, ['breaking', 'events', '--against', 'before', ...BUF_WIRE_RULES], { cwd }),
    },
    FEW_ROUNDS,
  )
  return {
    work: `evseal check --base, ${files.toLocaleString('en')} changed Protobuf files`,
    figure: times.evseal / times.buf,
    unit: '×',
    target: 0.5,
    yardstick: 'buf breaking',
  }
}

function manifests(): Row {
  const times = race(
    () => [null],
    {
      // They have findings, so it exits 1.
      evseal: () => spawnSync(process.execPath, [EVSEAL, 'check', corpusPath('xreg')], { maxBuffer: Infinity }),
      node: () => execFileSync(process.execPath, ['-e', '0']),
    },
    FEW_ROUNDS,
  )
  return {
    work: 'evseal check, the 118 manifests',
    figure: times.evseal / times.node,
    unit: '×',
    target: 25,
    yardstick: 'node -e 0',
  }
}

export async function rows(): Promise<Row[]> {
  return [changedProtobufFiles(1000), changedProtobufFiles(10_000), ...(hasCorpora ? [manifests()] : [])]
}
