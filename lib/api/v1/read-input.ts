import type { Context } from 'hono'
import { isJsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Reserve } from '@/lib/server/accounts/admission'
import { Refusal } from '@/lib/server/refusal'
import { checkStructure } from './check-structure'

async function readText(request: Request, reserve: Reserve, limit: number): Promise<string> {
  let size = 0
  const count = (bytes: number): void => {
    if ((size += bytes) > limit)
      throw new Refusal('too-large', `This request may hold ${limit / 1024 / 1024} MiB at most.`)
    reserve(bytes)
  }
  const stated = request.headers.get('content-length')
  if (stated !== null || !request.body) {
    count(Number(stated))
    return request.text()
  }
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      count(chunk.length)
      controller.enqueue(chunk)
    },
  })
  return new Response(request.body.pipeThrough(counted)).text()
}

export async function readJson(
  request: Request,
  reserve: Reserve,
  limit: number = LIMITS.requestSize,
): Promise<unknown> {
  const text = await readText(request, reserve, limit).catch((error) => {
    throw error instanceof Refusal ? error : new Refusal('invalid', 'The body broke off.')
  })
  checkStructure(text)
  try {
    return JSON.parse(text || '{}')
  } catch (error) {
    throw new Refusal('invalid', `The body is not JSON: ${(error as Error).message}`)
  }
}

export async function readInput(
  { req }: Context,
  reserve: Reserve,
  hasBody: boolean,
  takesFiles?: boolean,
): Promise<object> {
  if (!hasBody) return { ...req.query(), ...req.param() }
  const body = await readJson(req.raw, reserve, takesFiles ? LIMITS.uploadSize : LIMITS.requestSize)
  if (!isJsonObject(body)) throw new Refusal('invalid', 'The body has to be a JSON object.')
  return { ...body, ...req.param() }
}
