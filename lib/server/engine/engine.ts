import { Worker } from 'node:worker_threads'
import type { PackedContents } from '../catalog/packed-contents'
import type { CatalogStore } from '../catalog/store'
import { packagePath } from '../paths'
import { Refusal } from '../refusal'
import type { Progress } from '../use-case'
import { Courier } from './courier'
import type { TaskName, Tasks } from './tasks'

export type ToThread = { contents: PackedContents } | { id: number; task: TaskName; input: unknown }
/** An error loses its class and its own properties on the way, so they travel beside it. */
type Failure = { error: Error; facts: object; isRefusal: boolean }
export type FromThread = { id: number } & ({ progress: Progress } | { result: unknown } | Failure)

interface Pending {
  resolve(result: unknown): void
  reject(error: unknown): void
  report?(progress: Progress): void
}

function errorOf({ error, facts, isRefusal }: Failure): Error {
  return Object.assign(isRefusal ? new Refusal('invalid', error.message) : error, facts)
}

/**
 * Runs the slow, pure work on another thread, so that one large schema or import stalls no reader. The thread holds a
 * copy of the catalog, and messages arrive in order, so a task sees the snapshot that was current when it was sent.
 */
export class Engine {
  private running?: { thread: Worker; courier: Courier<ToThread, FromThread> }
  private readonly pending = new Map<number, Pending>()
  private nextId = 0

  constructor(private readonly store: CatalogStore) {
    store.onAdvance((_, __, contents) => void this.running?.courier.send({ contents }))
  }

  run<Name extends TaskName>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    report?: Pending['report'],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++
      this.pending.set(id, { resolve: resolve as Pending['resolve'], reject, report })
      this.start()
        .send({ id, task, input })
        .catch((error) => this.settle(id)?.reject(error))
    })
  }

  async stop(): Promise<void> {
    await this.running?.thread.terminate()
  }

  start(): Courier<ToThread, FromThread> {
    if (this.running) return this.running.courier
    const thread = new Worker(packagePath('dist/threads/engine.js'))
    const courier = new Courier<ToThread, FromThread>(thread, (message) => {
      if ('progress' in message) this.pending.get(message.id)?.report?.(message.progress)
      else if ('error' in message) this.settle(message.id)?.reject(errorOf(message))
      else this.settle(message.id)?.resolve(message.result)
    })
    const { entries, versions } = this.store.known.catalog.contents()
    void courier.send({ contents: { entries, histories: [...versions] } })
    // It ran out of memory. The next task starts a new one.
    thread.on('error', (error) => {
      this.running = undefined
      for (const id of this.pending.keys())
        this.settle(id)?.reject(new Refusal('unavailable', `The check could not finish: ${error.message}`))
    })
    this.running = { thread, courier }
    return courier
  }

  private settle(id: number): Pending | undefined {
    const waiting = this.pending.get(id)
    this.pending.delete(id)
    return waiting
  }
}
