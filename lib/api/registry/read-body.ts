import type { IncomingMessage } from 'node:http'
import { LIMITS } from '@/lib/model/limits'
import type { Reserve } from '@/lib/server/accounts/admission'
import { RegistryError } from '@/lib/server/registry/errors'
import { isBrowserForm } from './headers'

function tooLarge(): RegistryError {
  return new RegistryError('tooLarge', `A request may hold ${LIMITS.requestSize / 1024 / 1024} MiB at most.`)
}

export function readBody(request: IncomingMessage, reserve: Reserve): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (isBrowserForm(request)) throw new RegistryError('badRequest', 'Send the body as application/json.')
    const stated = Number(request.headers['content-length'] ?? 0)
    if (stated > LIMITS.requestSize) throw tooLarge()
    reserve(stated)
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      try {
        if ((size += chunk.length) > LIMITS.requestSize) throw tooLarge()
        if (!stated) reserve(chunk.length)
        chunks.push(chunk)
      } catch (error) {
        request.removeAllListeners('data')
        chunks.length = 0
        reject(error)
      }
    })
    request.on('end', () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)))
    request.on('error', () => reject(new RegistryError('badRequest', 'The body broke off.')))
  })
}
