import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve, sep } from 'node:path'
import { parseArgs } from 'node:util'
import { ApiError, type Output } from '@/lib/client/api-client'
import type { InputFile } from '@/lib/model/catalog-input'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import { counted } from '@/lib/model/prose'
import { download } from './connect'
import { exitCodeOf, JSON_OPTION, print } from './output'
import { printFindings } from './print-findings'
import { readLists } from './read-lists'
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

  const files: string[] = []
  const root = resolve(folder)
  function write({ path, text }: InputFile): void {
    const target = resolve(root, path)
    if (!target.startsWith(root + sep)) throw new Error(`The server named a file outside ${folder}: ${path}`)
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, text)
    files.push(path)
  }
  const { findings } = (await readLists(download(`/export?as=${form}`), ['files'], (_, some) => {
    mkdirSync(root, { recursive: true })
    for (const file of some) write(file as InputFile)
  }).catch((error: Error) => {
    throw error instanceof ApiError ? error : new UsageError(error.message)
  })) as Output<'GET /export'>
  print(values.json, { files, findings }, () => [
    printFindings(findings),
    `Wrote ${counted(files.length, 'file')} to ${folder}.`,
  ])
  return exitCodeOf(findings)
}
