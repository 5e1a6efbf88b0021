// Prints each target beside its figure. Name some suites to run only those: npm run bench -- check import

import { removeScratchFolders } from '@/lib/testing/command'
import type { Row } from './measure'
import { RUN_SEED } from './seeded'

const SUITES: Record<string, () => Promise<{ rows(): Promise<Row[]> | AsyncIterable<Row> }>> = {
  compare: () => import('./compare'),
  json: () => import('./json-compare'),
  validate: () => import('./validate'),
  diff: () => import('./compare-cli'),
  check: () => import('./check'),
  import: () => import('./import'),
  registry: () => import('./registry'),
  'registry-import': () => import('./registry-import'),
  editor: () => import('./editor'),
  live: () => import('./live'),
  portal: () => import('./portal'),
  scale: () => import('./scale'),
}

function lineOf({ work, figure, unit, target, isShare, yardstick }: Row): string {
  const shown = (value: number): string =>
    `${value >= 100 ? Math.round(value) : Number(value.toPrecision(3))}${unit === '×' ? '' : ' '}${unit}`
  const isMet = (bound: number): boolean => (isShare ? figure >= bound : figure <= bound)
  const verdict =
    target === undefined ? '' : `${isMet(target) ? 'met   ' : 'MISSED'}  ${isShare ? '≥' : '≤'} ${shown(target)}`
  return `${work.padEnd(66)}${shown(figure).padStart(10)}  ${verdict.padEnd(20)}${yardstick ? `of ${yardstick}` : ''}`.trimEnd()
}

const wanted = process.argv.slice(2)
const unknown = wanted.find((name) => !Object.hasOwn(SUITES, name))
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(', ')}.`)

console.log(`To repeat these inputs, set BENCH_SEED=${RUN_SEED}.`)
process.on('exit', removeScratchFolders)
for (const [name, load] of Object.entries(SUITES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue
  console.log(`\n${name}`)
  for await (const row of await (await load()).rows()) console.log(lineOf(row))
}
