// Runs every check, even after one fails, and ends on one line for them all.

import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { browserPath } from '@/lib/testing/browser'
import { BEYOND_THIS_MACHINE } from '@/lib/testing/programs'

interface Tally {
  passed: number
  failed: number
  skipped: number
}

interface VitestReport extends Record<`num${'Total' | 'Passed' | 'Failed'}Tests`, number> {
  testResults: { assertionResults: { title: string }[] }[]
}

const REPORTS = resolve('node_modules/.cache/evseal')
const total: Tally = { passed: 0, failed: 0, skipped: 0 }
const beyond: string[] = []

/** A step with no report of its own counts as one test. So does a runner that fails with no failing test to show. */
function step(title: string, command: string, readReport?: (report: never) => Tally): void {
  console.log(`\n== ${title}`)
  const path = resolve(REPORTS, 'report.json')
  rmSync(path, { force: true })
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: path }
  const args = command.split(' ').map((word) => word.replace('REPORT', path))
  const succeeded = spawnSync('npx', args, { stdio: 'inherit', env }).status === 0
  const report =
    readReport && existsSync(path) ? readReport(JSON.parse(readFileSync(path, 'utf8')) as never) : undefined
  total.passed += report?.passed ?? Number(succeeded)
  total.failed += report?.failed || Number(!succeeded)
  total.skipped += report?.skipped ?? 0
}

mkdirSync(REPORTS, { recursive: true })
step('Format', 'prettier --check --log-level warn .')
step('Lint', 'eslint --max-warnings 0 .')
step('Types', 'tsc')
step(
  'Unit and server tests',
  'vitest run --reporter=default --reporter=json --outputFile=REPORT',
  (report: VitestReport) => {
    const titles = report.testResults.flatMap(({ assertionResults }) => assertionResults.map(({ title }) => title))
    beyond.push(...titles.filter((title) => title.endsWith(BEYOND_THIS_MACHINE)))
    return {
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numTotalTests - report.numPassedTests - report.numFailedTests - beyond.length,
    }
  },
)
if (browserPath) {
  step(
    'Browser tests',
    'playwright test --reporter=list,json',
    ({ stats }: { stats: Record<'expected' | 'unexpected' | 'skipped', number> }) => ({
      passed: stats.expected,
      failed: stats.unexpected,
      skipped: stats.skipped,
    }),
  )
} else {
  console.log('\nThe browser tests are skipped: install Chromium or Chrome, or set CHROMIUM_PATH.')
  total.skipped += 1
}

for (const title of beyond) console.log(`Skipped: ${title}`)
const skipsFail = process.argv.includes('--no-skips') && total.skipped > 0
if (total.skipped > 0)
  console.log(`\n${total.skipped} skipped, for want of the corpora, or of a program that .ci/run installs.`)
console.log(`\n${total.passed} passed, ${total.failed + (skipsFail ? total.skipped : 0)} failed`)
process.exitCode = total.failed > 0 || skipsFail ? 1 : 0
