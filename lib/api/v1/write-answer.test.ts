import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { expect, onTestFinished, test } from 'vitest'
import { Refusal } from '@/lib/server/refusal'
import { problemOf } from './problem'
import { PARTS_TYPE, PROGRESS_TYPE } from './protocol'
import { writeAnswer } from './write-answer'

async function ask(pieces, accept = 'application/json') {
  const app = new Hono()
    .get(
      '/',
      (exchange) =>
        new Promise((answer, refuse) => void writeAnswer(exchange, async () => pieces(), answer).catch(refuse)),
    )
    .onError((error, exchange) => exchange.json({}, problemOf(error).status))
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false })
  onTestFinished(() => void server.close().closeAllConnections())
  await once(server, 'listening')
  return fetch(`http://127.0.0.1:${server.address().port}`, { headers: { accept } })
}
const linesOf = async (asked) =>
  (await (await asked).text())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

const numbers = Array.from({ length: 450 }, (_, index) => index)
async function* sample() {
  yield { name: 'a', short: [1] }
  for (const [start, end] of [
    [0, 0],
    [0, 150],
    [150, 150],
    [150, 440],
    [440, 450],
  ])
    yield { long: numbers.slice(start, end) }
  yield { empty: [] }
}

test('pieces make up the same result in each kind of answer', async () => {
  const result = { name: 'a', short: [1], long: numbers, empty: [] }
  expect(await (await ask(sample)).json()).toEqual(result)
  expect(await linesOf(ask(sample, PROGRESS_TYPE))).toEqual([{ result }])
  const lines = await linesOf(ask(sample, PARTS_TYPE))
  expect(lines.pop()).toEqual({ result: { ...result, long: [] } })
  expect(lines.flatMap(({ items }) => items)).toEqual(numbers)
})

test('a refusal keeps its status, and a later failure is never taken for the end', async () => {
  const failing = (count) =>
    async function* () {
      for (let index = 0; index < count; index++) yield { list: [index] }
      throw new Refusal('too-large', 'No.')
    }
  expect((await ask(failing(0))).status).toBe(413)
  await expect(ask(failing(2)).then((answer) => answer.text())).rejects.toThrow()
  expect((await linesOf(ask(failing(2), PARTS_TYPE))).at(-1)).toMatchObject({ status: 413 })
})

test('the work waits for its reader, and ends when they hang up', async () => {
  let [made, isOver] = [0, false]
  const { body } = await ask(async function* () {
    try {
      for (; ; made++) yield { list: ['x'.repeat(2 ** 20)] }
    } finally {
      isOver = true
    }
  })
  await setTimeout(500)
  expect(made).toBeLessThan(40)
  await body.cancel()
  await expect.poll(() => isOver).toBe(true)
})
