import { createRequire } from 'node:module'
import { resolve } from 'node:path'

export const EVSEAL = resolve('dist/cli/main.js')

const architecture = process.arch === 'arm64' && process.platform === 'linux' ? 'aarch64' : process.arch

/** The program itself, without the Node script that npm puts in front of it. */
export const BUF = createRequire(import.meta.url).resolve(`@bufbuild/buf-${process.platform}-${architecture}/bin/buf`)

export const BUF_WIRE_RULES = ['--config', '{"version":"v1","breaking":{"use":["WIRE"]}}']
