import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { PoolConfig } from 'pg'
import { logError } from '../log'
import { packagePath } from '../paths'
import { lockFolder } from './data-folder'

export interface EmbeddedServer {
  connection: PoolConfig
  stop(): Promise<void>
}

interface Run {
  thread: Worker
  /** With the reason. */
  ended: Promise<string>
}

const RESTART_MILLISECONDS = 1000

function runThread(clusterPath: string, socketPath: string): Promise<Run> {
  rmSync(socketPath, { force: true })
  const thread = new Worker(packagePath('dist/threads/embedded-database.js'), {
    workerData: { clusterPath, socketPath },
  })
  return new Promise((resolve, reject) => {
    let reason = 'it stopped, and its disk may be full'
    const ended = new Promise<string>((end) => thread.once('exit', () => end(reason)))
    thread.on('error', (error) => (reason = error.message || reason))
    thread.on('message', ({ failure }: { failure?: string }) =>
      failure ? (reason = failure) : resolve({ thread, ended }),
    )
    void ended.then(() => reject(new Error(reason)))
  })
}

/**
 * Runs PGlite on a thread of its own, and on a new one whenever that ends, which recovers from the log as after a crash.
 * Its socket has no authentication, so it lies in a private folder.
 */
export async function startEmbeddedServer(folder: string): Promise<EmbeddedServer> {
  const lock = lockFolder(folder)
  // A socket's path has about 100 bytes at most, which the data folder's may exceed.
  const host = mkdtempSync(join(tmpdir(), 'evseal-'))
  const start = (): Promise<Run> => runThread(join(folder, 'postgres'), join(host, '.s.PGSQL.5432'))
  const release = (): void => {
    rmSync(host, { recursive: true, force: true })
    lock.release()
  }
  let isStopping = false
  let current = start()

  async function supervise(): Promise<void> {
    for (;;) {
      const reason = await current.then(({ ended }) => ended, String)
      if (isStopping) return
      logError('database.stopped', reason)
      await setTimeout(RESTART_MILLISECONDS)
      if (isStopping) return
      current = start()
    }
  }

  await current.catch((error) => {
    release()
    throw error
  })
  const supervised = supervise()
  return {
    // PGlite has one session, so a second connection would stall behind the first one's transaction.
    connection: { host, port: 5432, user: 'postgres', database: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 },
    async stop() {
      isStopping = true
      const run = await current.catch(() => undefined)
      run?.thread.postMessage('stop')
      await supervised
      release()
    },
  }
}
