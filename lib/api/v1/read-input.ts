import type { Context } from 'hono'
import { isJsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Reserve } from '@/lib/server/accounts/admission'
import type { Engine } from '@/lib/server/engine/engine'
import { parseBody } from '@/lib/server/parse-body'
import { Refusal } from '@/lib/server/refusal'

/** A larger body would stall every reader for more than a few milliseconds, and is parsed on the engine's thread. */
const BYTES_IN_PLACE = 2 * 1024 * 1024

async function readChunks(request: Request, reserve: Reserve, limit: number): Promise<Uint8Array[]> {
  let size = 0
  const count = (bytes: number): void => {
    if ((size += bytes) > limit)
      throw new Refusal('too-large', `This request may hold ${limit / 1024 / 1024} MiB at most.`)
    reserve(bytes)
  }
  const stated = request.headers.get('content-length')
  if (stated !== null) count(Number(stated))
  const chunks: Uint8Array[] = []
  const write = (chunk: Uint8Array): void => {
    if (stated === null) count(chunk.length)
    chunks.push(chunk)
  }
  await request.body?.pipeTo(new WritableStream({ write }))
  return chunks
}

export async function readJson(
  request: Request,
  engine: Engine,
  reserve: Reserve,
  limit: number = LIMITS.requestSize,
): Promise<unknown> {
  const chunks = await readChunks(request, reserve, limit).catch((error) => {
    throw error instanceof Refusal ? error : new Refusal('invalid', 'The body broke off.')
  })
  const isLarge = chunks.reduce((sum, { length }) => sum + length, 0) > BYTES_IN_PLACE
  return isLarge ? engine.run('parseBody', chunks) : parseBody(chunks)
}

export async function readInput(
  { req }: Context,
  engine: Engine,
  reserve: Reserve,
  hasBody: boolean,
  takesFiles?: boolean,
): Promise<object> {
  if (!hasBody) return { ...req.query(), ...req.param() }
  const body = await readJson(req.raw, engine, reserve, takesFiles ? LIMITS.uploadSize : LIMITS.requestSize)
  if (body !== undefined && !isJsonObject(body)) throw new Refusal('invalid', 'The body has to be a JSON object.')
  return { ...body, ...req.param() }
}
