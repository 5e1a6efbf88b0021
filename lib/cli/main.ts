#!/usr/bin/env node
import { version } from '../../package.json'
import { COMMANDS, overview, usageOf } from './commands'
import { reportFailure } from './report-failure'
import { UsageError } from './usage-error'

async function main([name, ...args]: string[]): Promise<number> {
  if (name === '--version') {
    console.log(version)
    return 0
  }
  const asksForHelp = name === 'help' || name === '--help' || name === '-h'
  const wanted = asksForHelp ? args[0] : name
  const command = COMMANDS.find((candidate) => candidate.name === wanted)
  if (asksForHelp || (command && args.some((arg) => arg === '--help' || arg === '-h'))) {
    console.log(command ? usageOf(command) : overview())
    return 0
  }
  if (!command) throw new UsageError(`${name === undefined ? '' : `There is no command "${name}".\n\n`}${overview()}`)

  try {
    return await (await command.load()).run(args)
  } catch (error) {
    const isBadOption = (error as NodeJS.ErrnoException).code?.startsWith?.('ERR_PARSE_ARGS')
    throw isBadOption ? new UsageError(`${(error as Error).message}\n\n${usageOf(command)}`) : error
  }
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

const args = process.argv.slice(2)
main(args)
  .catch((error: unknown) => reportFailure(error, args.includes('--json')))
  .then((code) => (process.exitCode = code))
