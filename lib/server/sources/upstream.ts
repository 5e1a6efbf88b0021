import * as z from 'zod'
import { addressWithoutSecrets, secretsInGreeting, withoutSecrets } from '@/lib/interchange/hit-list/secrets'
import type { Listening } from '@/lib/interchange/hit-list/topic-rows'
import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { link, name } from '@/lib/model/kinds/common'
import { type HitListRow, hitListRow, sample } from '@/lib/model/kinds/hit-list'
import { LIMITS } from '@/lib/model/limits'
import type { Context } from '../context'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { gateOf } from './allowed-hosts'
import { fetchText } from './fetch-text'
import { listen } from './listen'
import { planVisit, type Visit, visitInput } from './visit'

const MESSAGES_IN_A_SAMPLE = 20
const MOST_TOPICS = 50_000
const MOST_LEVELS = 40

function valueOf<Value>(read: { value: Value; problem?: undefined } | { problem: string }): Value {
  if (read.problem === undefined) return read.value
  throw new Unusable(read.problem)
}

function asRefusal(error: unknown): never {
  throw error instanceof Unusable ? new Refusal('invalid', error.message) : error
}

async function hearTopics(visit: Visit): Promise<Listening> {
  const { address, seconds, secrets } = visit
  const heard: Listening['heard'] = new Map()
  let size = 0
  await listen(visit, ({ topic, text, isRetained }) => {
    const known = heard.get(topic) ?? { text, live: 0 }
    if (!heard.has(topic)) size += topic.length + text.length
    known.live += Number(!isRetained)
    heard.set(topic, known)
    return heard.size <= MOST_TOPICS && size <= LIMITS.uploadSize
  })
  // A list that was cut short would look complete.
  if (
    heard.size > MOST_TOPICS ||
    size > LIMITS.uploadSize ||
    [...heard.keys()].some((topic) => topic.split('/').length > MOST_LEVELS)
  )
    throw new Unusable(
      `It has more than ${MOST_TOPICS} topics, ${MOST_LEVELS} levels or 100 MiB. Listen to one part of it at a time.`,
    )
  return {
    broker: `${address.protocol}//${address.host}`,
    filter: address.pathname,
    seconds,
    secrets,
    heard,
    at: new Date().toISOString(),
  }
}

const seedInput = visitInput.extend({
  name,
  text: z
    .string()
    .optional()
    .describe('An OpenAPI or AsyncAPI document, a list or CSV. Without it, the address is read.'),
})

export async function offeredRows({ db, engine }: Context, input: z.output<typeof seedInput>): Promise<HitListRow[]> {
  const index = link.safeParse(input.url).data
  if (input.text !== undefined) return valueOf(await engine.run('readIndex', { text: input.text, index }))
  const visit = planVisit(input, await gateOf(db, input.name))
  if (visit.address.protocol.startsWith('mqtt')) return valueOf(await engine.run('topicRows', await hearTopics(visit)))
  return valueOf(await engine.run('readIndex', { text: await fetchText(visit), index }))
}

export const seedRows = defineUseCase({
  summary:
    'The rows that upstream offers: from a document or a list, or from listening to MQTT topics. Nothing is stored',
  permission: 'propose',
  takesFiles: true,
  input: seedInput,
  output: z.object({ rows: z.array(hitListRow), index: z.string().describe('The address, with no credentials.') }),
  run: async (input, call) => ({
    rows: await offeredRows(call, input).catch(asRefusal),
    index: addressWithoutSecrets(input.url ?? ''),
  }),
})

async function probe(visit: Visit, greeting?: string): Promise<string[]> {
  if (visit.address.protocol.startsWith('http')) return [await fetchText(visit)]
  const texts: string[] = []
  let size = 0
  await listen(
    visit,
    ({ text }) => texts.push(text) < MESSAGES_IN_A_SAMPLE && (size += text.length) < LIMITS.fileSize,
    greeting,
  )
  return texts
}

export const takeSample = defineUseCase({
  summary: 'A sample for a row, from a text or a live probe, cut short and with no credentials. Nothing is stored',
  permission: 'propose',
  takesFiles: true,
  input: visitInput.extend({
    name,
    text: z.string().optional().describe('JSON, XML or CSV. Without it, the address is probed.'),
    greeting: z.string().max(10_000).optional().describe('A message to send first, on a WebSocket.'),
  }),
  output: sample,
  run(input, { db, engine, actor }) {
    const read = async (): Promise<z.infer<typeof sample>> => {
      const at = new Date().toISOString()
      if (input.text !== undefined)
        return valueOf(await engine.run('readSample', { texts: [input.text], origin: `Pasted by ${actor.name}`, at }))
      const visit = planVisit(input, await gateOf(db, input.name))
      const secrets = [...visit.secrets, ...secretsInGreeting(input.greeting)]
      const origin = withoutSecrets(addressWithoutSecrets(input.url ?? ''), secrets, '{credential}')
      return valueOf(await engine.run('readSample', { texts: await probe(visit, input.greeting), secrets, origin, at }))
    }
    return read().catch(asRefusal)
  },
})
