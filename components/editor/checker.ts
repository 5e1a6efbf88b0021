import type { History } from './documents'
import type { TaskInput, TaskMessage, TaskName, TaskOutput } from './worker/tasks'

/** How long a task whose answer nobody wants may hold up the next, before its worker is replaced. */
const PATIENCE_MILLISECONDS = 1000

interface Job extends TaskMessage {
  resolve(answer: never): void
  reject(error: Error): void
}

/** Runs the engine in a worker, one task at a time. A task that is aborted never answers. */
export class Checker {
  private worker?: Worker
  private sentHistory?: History
  private running?: Job
  private waiting: Job[] = []
  private deadline?: number

  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { history, signal }: { history?: History; signal?: AbortSignal } = {},
  ): Promise<TaskOutput<Name>> {
    return new Promise((resolve, reject) => {
      const job = { name, input, history, resolve, reject }
      signal?.addEventListener('abort', () => this.abandon(job))
      this.waiting.push(job)
      this.next()
    })
  }

  stop(): void {
    clearTimeout(this.deadline)
    this.worker?.terminate()
    this.worker = this.sentHistory = this.running = undefined
  }

  private abandon(job: Job): void {
    job.resolve = job.reject = () => undefined
    this.waiting = this.waiting.filter((other) => other !== job)
    if (this.running !== job) return
    this.deadline = window.setTimeout(() => {
      this.stop()
      this.next()
    }, PATIENCE_MILLISECONDS)
  }

  private next(): void {
    const job = this.running ? undefined : this.waiting.shift()
    if (!job) return
    const { name, input, history } = (this.running = job)
    const isNews = history && history !== this.sentHistory
    if (isNews) this.sentHistory = history
    ;(this.worker ??= this.start()).postMessage({ name, input, ...(isNews && { history }) } satisfies TaskMessage)
  }

  private start(): Worker {
    const worker = new Worker('/workers/check-worker.js', { type: 'module' })
    worker.onmessage = ({ data }: MessageEvent<{ answer: never; failure?: string }>) => {
      clearTimeout(this.deadline)
      if (data.failure) this.running?.reject(new Error(`The check failed. ${data.failure}`))
      else this.running?.resolve(data.answer)
      this.running = undefined
      this.next()
    }
    worker.onerror = () => {
      this.running?.reject(new Error('The checker could not be loaded.'))
      this.stop()
      this.next()
    }
    return worker
  }
}
