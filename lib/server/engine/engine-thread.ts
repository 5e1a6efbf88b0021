import { getPriority, setPriority } from 'node:os'
import { type MessagePort, parentPort } from 'node:worker_threads'
import { forgetUnpublishedSchemas } from '@/lib/formats/catalog-schemas'
import { Catalog } from '@/lib/model/catalog'
import { contentsOf } from '../catalog/packed-contents'
import { Refusal } from '../refusal'
import { throttled } from '../throttle-progress'
import { Courier } from './courier'
import type { FromThread, ToThread } from './engine'
import { HealthIndex } from './health-index'
import { type TaskContext, tasks } from './tasks'

// Where cores are few, readers come first. Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 5, 19))

let catalog = Catalog.empty
const health = new HealthIndex()

const courier = new Courier<FromThread, ToThread>(parentPort as MessagePort, async (message) => {
  if ('contents' in message) {
    const contents = contentsOf(message.contents)
    catalog = catalog.including(contents)
    return health.follow(catalog, contents)
  }
  const { id, task, input } = message
  const context: TaskContext = { catalog, health, report: throttled((progress) => void courier.send({ id, progress })) }
  try {
    await courier.send({ id, result: await tasks[task](input as never, context) })
  } catch (error) {
    await courier.send({
      id,
      error: error as Error,
      facts: { ...(error as object) },
      isRefusal: error instanceof Refusal,
    })
  }
  forgetUnpublishedSchemas()
})
