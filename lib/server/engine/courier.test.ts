import { MessageChannel } from 'node:worker_threads'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Courier } from './courier'

function line() {
  const { port1, port2 } = new MessageChannel()
  onTestFinished(() => port1.close())
  const received = []
  new Courier(port2, (message) => received.push(message))
  return { courier: new Courier(port1, () => undefined), received }
}

test('messages arrive as structuredClone would copy them, and in order, however long their lists', async () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 180, size: 'max' })
  const members = (value) => fc.dictionary(fc.constantFrom('a', 'b', '__proto__'), value, { noNullPrototype: true })
  const message = members(fc.oneof(list, fc.string(), members(fc.oneof(list, fc.date(), fc.constant(null)))))
  const messages = fc.sample(message, { seed: 7, numRuns: 60 })
  const { courier, received } = line()
  await Promise.all(messages.map((sent) => courier.send(sent)))
  await vi.waitFor(() => expect(received).toHaveLength(messages.length), 10_000)
  expect(JSON.stringify(received)).toBe(JSON.stringify(structuredClone(messages)))
})

test('a message that cannot be copied is refused, and the next still arrives', async () => {
  const { courier, received } = line()
  await expect(courier.send({ input: Array(200).fill(() => 1) })).rejects.toThrow('could not be cloned')
  await courier.send({ input: 1 })
  await vi.waitFor(() => expect(received).toEqual([{ input: 1 }]))
})
