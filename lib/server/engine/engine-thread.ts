import { parentPort } from 'node:worker_threads'
import { Catalog } from '@/lib/model/catalog'
import type { FromThread, ToThread } from './engine'
import { HealthIndex } from './health-index'
import { type TaskContext, tasks } from './tasks'

let catalog = Catalog.empty
const health = new HealthIndex()
const send = (message: FromThread): void => parentPort?.postMessage(message)

parentPort?.on('message', async (message: ToThread) => {
  if ('contents' in message) {
    const before = catalog
    catalog = before.including(message.contents)
    return health.forget(before, catalog, message.contents)
  }
  const { id, task, input } = message
  const context: TaskContext = { catalog, health, report: (progress) => send({ id, progress }) }
  try {
    send({ id, result: await tasks[task](input as never, context) })
  } catch (error) {
    send({ id, error: error as Error, facts: { ...(error as object) } })
  }
})
