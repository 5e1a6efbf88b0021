import { getPriority, setPriority } from 'node:os'
import { parentPort } from 'node:worker_threads'
import { Catalog } from '@/lib/model/catalog'
import type { FromThread, ToThread } from './engine'
import { HealthIndex } from './health-index'
import { type TaskContext, tasks } from './tasks'

// Where cores are few, readers come first. Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 5, 19))

let catalog = Catalog.empty
const health = new HealthIndex()
const send = (message: FromThread): void => parentPort?.postMessage(message)

parentPort?.on('message', async (message: ToThread) => {
  if ('contents' in message) {
    catalog = catalog.including(message.contents)
    return health.follow(catalog, message.contents)
  }
  const { id, task, input } = message
  const context: TaskContext = { catalog, health, report: (progress) => send({ id, progress }) }
  try {
    send({ id, result: await tasks[task](input as never, context) })
  } catch (error) {
    send({ id, error: error as Error, facts: { ...(error as object) } })
  }
})
