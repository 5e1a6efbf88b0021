import type { Context } from 'hono'
import { isJsonObject, isTooDeep } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { Refusal } from '@/lib/server/refusal'

async function readText(request: Request, limit: number): Promise<string> {
  const tooLarge = new Refusal('too-large', `This request may hold ${limit / 1024 / 1024} MiB at most.`)
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge
  if (request.headers.has('content-length') || !request.body) return request.text()

  let size = 0
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > limit) throw tooLarge
      controller.enqueue(chunk)
    },
  })
  return new Response(request.body.pipeThrough(counted)).text()
}

export async function readJson(request: Request, limit: number = LIMITS.requestSize): Promise<unknown> {
  const text = await readText(request, limit)
  let body: unknown
  try {
    body = JSON.parse(text || '{}')
  } catch (error) {
    throw new Refusal('invalid', `The body is not JSON: ${(error as Error).message}`)
  }
  if (isTooDeep(body, 2 * LIMITS.nesting)) throw new Refusal('too-large', 'The body is nested too deeply.')
  return body
}

export async function readInput({ req }: Context, hasBody: boolean, takesFiles?: boolean): Promise<object> {
  if (!hasBody) return { ...req.query(), ...req.param() }
  const body = await readJson(req.raw, takesFiles ? LIMITS.uploadSize : LIMITS.requestSize)
  if (!isJsonObject(body)) throw new Refusal('invalid', 'The body has to be a JSON object.')
  return { ...body, ...req.param() }
}
