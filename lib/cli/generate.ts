import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, sep } from 'node:path'
import { parseArgs } from 'node:util'
import { GeneratedFiles, type Output } from './generated-files'
import { JSON_OPTION } from './output'
import { UsageError } from './usage-error'

const OPTIONS = {
  ...JSON_OPTION,
  out: { type: 'string' },
  generator: { type: 'string' },
  pin: { type: 'string' },
  force: { type: 'boolean' },
} as const

function call(program: string, args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity })
  if (error) throw new UsageError(`${program} could not be run: ${error.message}`)
  if (status !== 0) throw new UsageError(`${program} ${args[0]} failed.\n${stderr || stdout}`.trimEnd())
  return stdout + stderr
}

/** It writes to an empty folder, which shows what it made, and leaves the last output whole if it fails. */
function runGenerator(program: string, pin: string, manifest: string, args: string[]): Output {
  const version = /\d+(\.\d+)+[\w.+-]*/.exec(call(program, ['--version']))?.[0]
  if (version !== pin)
    throw new UsageError(`${program} is pinned at ${pin}, but its version is ${version ?? 'not stated'}.`)
  const folder = mkdtempSync(join(tmpdir(), 'evseal-generate-'))
  try {
    call(program, ['generate', '--definitions', manifest, '--output', folder, ...args])
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
      statSync(join(folder, path)).isFile(),
    )
    if (paths.length === 0) throw new UsageError(`${program} wrote no file.`)
    return new Map(paths.sort().map((path) => [path.split(sep).join('/'), readFileSync(join(folder, path))]))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [manifest, ...passedOn] = positionals
  const { generator: program, pin } = values
  if (!manifest || (!program && passedOn.length > 0)) throw new UsageError('Give one manifest.')
  if (pin && !program) throw new UsageError('--pin goes with --generator.')
  const generated = new GeneratedFiles(manifest)
  const options = { ...values, out: values.out ?? join(dirname(manifest), 'generated') }
  if (!program) {
    generated.writeOwn('evseal generate', options)
    return 0
  }

  const generator = basename(program)
  const version = pin ?? generated.pinnedVersion(generator)
  if (!version) throw new UsageError(`Say which version of ${generator} to use, with --pin.`)
  generated.read()
  generated.write(runGenerator(program, version, manifest, passedOn), { generator, version }, options)
  return 0
}
