import { parentPort, workerData } from 'node:worker_threads'
import { checkAccess } from './check-access'
import type { ConnectionSettings } from './connection-settings'
import { type Cluster, unanswered } from './kafka/cluster'
import { connect } from './kafka/connect'
import { socketWire } from './kafka/wire'
import { observe } from './observe'
import { recentRecords } from './recent-records'

const errands = { observe, checkAccess, recentRecords }
export type Errands = typeof errands

export interface Order {
  errand: keyof Errands
  settings: ConnectionSettings
  input: unknown
}

const { errand, settings, input } = workerData as Order
const run = errands[errand] as (cluster: Cluster, input: unknown) => Promise<unknown>
parentPort?.postMessage(
  await connect(socketWire(settings), settings.servers)
    .then(async (cluster) => ({ result: await run(cluster, input) }))
    .catch((error: unknown) => ({ failure: unanswered(error).message })),
)
