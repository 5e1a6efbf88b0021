import { parentPort, workerData } from 'node:worker_threads'
import { PGLiteSocketServer } from '@electric-sql/pglite-socket'
import { openDurablePglite } from './durable-pglite'

const { clusterPath, socketPath } = workerData as { clusterPath: string; socketPath: string }

/** How an error starts after which PostgreSQL would end. No stored text can look like it, since none holds a zero. */
const LAST_WORDS = ['SPANIC\0VPANIC\0', 'SFATAL\0VFATAL\0'].map((start) => Buffer.from(start))

function fail(failure: string): never {
  parentPort?.postMessage({ failure })
  process.exit(1)
}

const db = await openDurablePglite(clusterPath)

// After such an error, as on a full disk, PGlite goes on and answers every statement with nothing.
const execute = db.execProtocolRawStream.bind(db)
db.execProtocolRawStream = (message, options) =>
  execute(message, {
    ...options,
    onRawData(data) {
      const bytes = Buffer.from(data.buffer, data.byteOffset, data.length)
      const start = Math.max(...LAST_WORDS.map((words) => bytes.indexOf(words)))
      if (start >= 0) fail(/\0M([^\0]*)/.exec(bytes.toString('utf8', start))?.[1] ?? 'It gave no reason.')
      options.onRawData(data)
    },
  }).catch((error) => fail(String(error)))

// The pool opens a connection in place of a failed one before that has closed.
const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 4 })
await server.start()

parentPort?.once('message', async () => {
  await server.stop()
  await db.close()
  process.exit()
})
parentPort?.postMessage({})
