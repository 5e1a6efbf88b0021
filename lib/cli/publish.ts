import { parseArgs } from 'node:util'
import { connect, proposalId } from './connect'
import { JSON_OPTION, print } from './output'
import { printable } from './print-findings'

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: JSON_OPTION, allowPositionals: true })
  const id = proposalId(positionals)
  const { published } = await connect()('POST /proposals/:id/publish', { id })
  const lines = published.map(
    ({ key, removed, version }) =>
      `  ${printable(key)}${removed ? ' (removed)' : version ? ` (version ${version})` : ''}`,
  )
  print(values.json, { id, published }, () => [`Published proposal ${id}.\n${lines.join('\n')}`])
  return 0
}
