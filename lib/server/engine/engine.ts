import { Worker } from 'node:worker_threads'
import type { CatalogContents } from '@/lib/model/catalog'
import type { CatalogStore } from '../catalog/store'
import { packagePath } from '../paths'
import { Refusal } from '../refusal'
import type { Progress } from '../use-case'
import type { TaskName, Tasks } from './tasks'

export type ToThread = { contents: CatalogContents } | { id: number; task: TaskName; input: unknown }
/** An error loses its own properties on the way, so they travel beside it. */
type Failure = { error: Error; facts: object }
export type FromThread = { id: number } & ({ progress: Progress } | { result: unknown } | Failure)

interface Pending {
  resolve(result: unknown): void
  reject(error: unknown): void
  report?(progress: Progress): void
}

/**
 * Runs the slow, pure work on another thread, so that one large schema or import stalls no reader. The thread holds a
 * copy of the catalog, and messages arrive in order, so a task sees the snapshot that was current when it was sent.
 */
export class Engine {
  private thread?: Worker
  private readonly pending = new Map<number, Pending>()
  private nextId = 0

  constructor(private readonly store: CatalogStore) {
    store.onAdvance((contents) => this.thread?.postMessage({ contents } satisfies ToThread))
  }

  run<Name extends TaskName>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    report?: Pending['report'],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++
      this.start().postMessage({ id, task, input } satisfies ToThread)
      this.pending.set(id, { resolve: resolve as Pending['resolve'], reject, report })
    })
  }

  async stop(): Promise<void> {
    await this.thread?.terminate()
  }

  start(): Worker {
    if (this.thread) return this.thread
    const thread = new Worker(packagePath('dist/threads/engine.js'))
    thread.postMessage({ contents: this.store.known.catalog.contents() } satisfies ToThread)
    thread.on('message', (message: FromThread) => {
      const waiting = this.pending.get(message.id)
      if ('progress' in message) return waiting?.report?.(message.progress)
      this.pending.delete(message.id)
      if ('error' in message) waiting?.reject(Object.assign(message.error, message.facts))
      else waiting?.resolve(message.result)
    })
    // It ran out of memory. The next task starts a new one.
    thread.on('error', (error) => {
      this.thread = undefined
      for (const { reject } of this.pending.values())
        reject(new Refusal('unavailable', `The check could not finish: ${error.message}`))
      this.pending.clear()
    })
    return (this.thread = thread)
  }
}
