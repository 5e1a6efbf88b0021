import type { IncomingMessage } from 'node:http'
import { LIMITS } from '@/lib/model/limits'
import { RegistryError } from '@/lib/server/registry/errors'
import { isBrowserForm } from './headers'

const decoder = new TextDecoder()

function tooLarge(): RegistryError {
  return new RegistryError('tooLarge', `A request may hold ${LIMITS.requestSize / 1024 / 1024} MiB at most.`)
}

export function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (isBrowserForm(request)) throw new RegistryError('badRequest', 'Send the body as application/json.')
    if (Number(request.headers['content-length']) > LIMITS.requestSize) throw tooLarge()
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) =>
      (size += chunk.length) > LIMITS.requestSize ? reject(tooLarge()) : chunks.push(chunk),
    )
    request.on('end', () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)))
    request.on('error', () => reject(new RegistryError('badRequest', 'The body broke off.')))
  })
}

export function parseBody(body: Buffer): unknown {
  try {
    return JSON.parse(decoder.decode(body) || 'null')
  } catch (error) {
    throw new RegistryError('badRequest', `The body is not JSON: ${(error as Error).message}`)
  }
}
