import type { IncomingMessage } from 'node:http'
import { LIMITS } from '@/lib/model/limits'
import { RegistryError } from '@/lib/server/registry/errors'

const decoder = new TextDecoder()

function tooLarge(): RegistryError {
  return new RegistryError('tooLarge', `A request may hold ${LIMITS.requestSize / 1024 / 1024} MiB at most.`)
}

/** A browser sends a form's types to any site, with the password that its user once typed for this one. */
const FORM_TYPE = /^(text\/plain|multipart\/|application\/x-www-form)/i

export function readBody(request: IncomingMessage): Promise<unknown> {
  return new Promise<string>((resolve, reject) => {
    const { origin, 'content-length': length, 'content-type': type = 'text/plain' } = request.headers
    if (origin && FORM_TYPE.test(type)) throw new RegistryError('badRequest', 'Send the body as application/json.')
    if (Number(length) > LIMITS.requestSize) throw tooLarge()
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) =>
      (size += chunk.length) > LIMITS.requestSize ? reject(tooLarge()) : chunks.push(chunk),
    )
    request.on('end', () => resolve(decoder.decode(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))))
    request.on('error', () => reject(new RegistryError('badRequest', 'The body broke off.')))
  }).then(parsed)
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text || 'null')
  } catch (error) {
    throw new RegistryError('badRequest', `The body is not JSON: ${(error as Error).message}`)
  }
}
