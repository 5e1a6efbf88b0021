import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve, sep } from 'node:path'
import { parseArgs } from 'node:util'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import { counted } from '@/lib/model/prose'
import { connect } from './connect'
import { exitCodeOf, JSON_OPTION, print, showingSteps } from './output'
import { printFindings } from './print-findings'
import { UsageError } from './usage-error'

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...JSON_OPTION, as: { type: 'string', default: 'catalog' } },
    allowPositionals: true,
  })
  const [folder, ...rest] = positionals
  const form = EXPORT_FORMS.find((known) => known === values.as.toLowerCase())
  if (!folder || rest.length > 0) throw new UsageError('Give one folder to write to.')
  if (!form) throw new UsageError(`--as takes ${EXPORT_FORMS.join(', ')}, not "${values.as}".`)

  const { files, findings } = await connect()('GET /export', { as: form }, showingSteps())
  try {
    mkdirSync(folder, { recursive: true })
    for (const { path, text } of files) {
      const target = resolve(folder, path)
      if (!target.startsWith(resolve(folder) + sep))
        throw new Error(`The server named a file outside ${folder}: ${path}`)
      mkdirSync(dirname(target), { recursive: true })
      writeFileSync(target, text)
    }
  } catch (error) {
    throw new UsageError((error as Error).message)
  }
  print(values.json, { files: files.map(({ path }) => path), findings }, () => [
    printFindings(findings),
    `Wrote ${counted(files.length, 'file')} to ${folder}.`,
  ])
  return exitCodeOf(findings)
}
