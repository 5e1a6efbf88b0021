import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import { GeneratedFiles } from './generated-files'
import { JSON_OPTION } from './output'
import { UsageError } from './usage-error'

const OPTIONS = { ...JSON_OPTION, out: { type: 'string' }, force: { type: 'boolean' } } as const

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [manifest, ...rest] = positionals
  if (!manifest || rest.length > 0) throw new UsageError('Give one manifest.')
  new GeneratedFiles(manifest).writeOwn('evseal docs', { ...values, out: values.out ?? dirname(manifest) })
  return 0
}
