import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

export const PROJECT = resolve(import.meta.dirname, '../..')
export const BINARY = join(PROJECT, 'dist/cli/main.js')

/** Without the variables that would point a test at its developer's own instance. */
export const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(EVSEAL_|DATABASE_URL|NODE_ENV|GIT_)/.test(name)),
) as NodeJS.ProcessEnv

export interface Finished {
  code: number
  stdout: string
  stderr: string
}

export function runProgram(file: string, args: string[], { cwd = PROJECT, env = {}, input = '' } = {}) {
  return new Promise<Finished>((done) => {
    execFile(file, args, { cwd, env: { ...cleanEnvironment, ...env }, maxBuffer: Infinity }, (error, stdout, stderr) =>
      done({ code: Number(error?.code ?? 0), stdout, stderr }),
    )
      .stdin?.on('error', () => undefined)
      .end(input)
  })
}

/** Runs the built binary. */
export const evseal = (args: string[], options = {}) => runProgram(process.execPath, [BINARY, ...args], options)

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
}

const scratch: string[] = []

export function removeScratchFolders() {
  for (const folder of scratch.splice(0)) rmSync(folder, { recursive: true, force: true })
}

export function scratchFolder(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'evseal-test-'))
  scratch.push(folder)
  writeFiles(folder, files)
  return folder
}
