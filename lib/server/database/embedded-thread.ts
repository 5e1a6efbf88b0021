import { parentPort, workerData } from 'node:worker_threads'
import { PGLiteSocketServer } from '@electric-sql/pglite-socket'
import { openDurablePglite } from './durable-pglite'

const { clusterPath, socketPath } = workerData as { clusterPath: string; socketPath: string }

const db = await openDurablePglite(clusterPath)
const server = new PGLiteSocketServer({ db, path: socketPath })
await server.start()

parentPort?.once('message', async () => {
  await server.stop()
  await db.close()
  process.exit()
})
parentPort?.postMessage('ready')
