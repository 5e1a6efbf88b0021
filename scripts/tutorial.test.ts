import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { BINARY, cleanEnvironment, runProgram, scratchFolder } from '@/lib/testing/command'
import { findProgram } from '@/lib/testing/programs'

const STEP_END = 'end of step'

/** Each command block, with the lines that the block after it promises. In those, … stands for any text. */
const steps = Array.from(
  readFileSync('docs/tutorial.md', 'utf8').matchAll(/```sh\n([^]*?)```\n\n```text\n([^]*?)\n```/g),
  ([, commands, output]) => ({
    commands,
    lines: output.split('\n').map((line) => line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('…', '.*')),
  }),
)

async function exportLineOfDemo() {
  const demo = spawn(process.execPath, [BINARY, 'serve', '--demo', '--no-portal', '--port', '0'], {
    env: cleanEnvironment,
  })
  onTestFinished(async () => void (demo.kill() && (await once(demo, 'exit'))))
  for await (const line of createInterface(demo.stdout)) if (line.startsWith('export ')) return line
  throw new Error('The demo printed no export line.')
}

test.skipIf(!findProgram('curl'))('each command of the tutorial prints what it says', async () => {
  expect(steps).toHaveLength(readFileSync('docs/tutorial.md', 'utf8').split('```sh').length - 1)
  const preamble = ['exec 2>&1', await exportLineOfDemo(), 'evseal() { node "$BINARY" "$@"; }']
  const script = [...preamble, ...steps.flatMap(({ commands }) => [commands, `echo ${STEP_END}`])].join('\n')
  const outputs = (await runProgram('bash', ['-c', script], { cwd: scratchFolder(), env: { BINARY } })).stdout.split(
    STEP_END,
  )
  for (const [index, { lines }] of steps.entries())
    expect(outputs[index]).toMatch(new RegExp(`^${lines.join('$[^]*^')}$`, 'm'))
})
