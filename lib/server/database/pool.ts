import { Client, type ClientConfig, Pool, type PoolConfig } from 'pg'
import { logError } from '../log'
import { Refusal } from '../refusal'
import { startEmbeddedServer } from './embedded'

export interface OpenPool {
  pool: Pool
  /** A frozen server keeps its connections open, and whatever waits on one would wait for ever. A slow one is left alone. */
  hangUpIfFrozen(): Promise<void>
  close(): Promise<void>
}

const MINUTE = 60_000
const FROZEN_MILLISECONDS = 10_000

/** Each side probes the other. A machine that has gone would otherwise hold a query, or the head's lock, for hours. */
const NETWORK: PoolConfig = {
  connectionTimeoutMillis: 30_000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
  onConnect: (client) =>
    client.query(`SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
      SET idle_in_transaction_session_timeout = '5min'`),
}

/** Each is in the set from before it connects until it ends. */
function clientsIn(open: Set<Client>): typeof Client {
  return class extends Client {
    constructor(config?: ClientConfig | string) {
      super(config)
      open.add(this)
      this.on('end', () => open.delete(this))
      // A lost connection fails its next query. Unheard, its error would also be thrown at the process.
      this.on('error', () => undefined)
    }
  }
}

/** PGlite has no background processes, so nothing else would trim its log or its dead rows. */
function keepHouse(pool: Pool): NodeJS.Timeout[] {
  const every = (interval: number, statement: string): NodeJS.Timeout =>
    setInterval(() => pool.query(statement).catch((error) => logError('housekeeping', error)), interval).unref()
  return [every(MINUTE, 'CHECKPOINT'), every(60 * MINUTE, 'VACUUM (ANALYZE)')]
}

function cannotOpen(error: unknown): never {
  if (error instanceof Refusal) throw error
  const { message, code } = error as NodeJS.ErrnoException
  throw new Refusal('unavailable', `The database cannot be opened: ${message || code}.`)
}

/** Connects to the server at `url`, or else starts the embedded database. If `prepare` fails, it is closed again. */
export async function openPool(
  url: string | undefined,
  folder: string,
  prepare: (pool: Pool) => Promise<unknown>,
): Promise<OpenPool> {
  const embedded = url ? undefined : await startEmbeddedServer(folder).catch(cannotOpen)
  const clients = new Set<Client>()
  const PoolClient = clientsIn(clients)
  const pool = new Pool({ Client: PoolClient, ...(embedded?.connection ?? { connectionString: url, ...NETWORK }) })
  const hangUpIfFrozen = async (): Promise<void> => {
    const timer = setTimeout(
      () => clients.forEach(({ connection }) => connection.stream.destroy()),
      FROZEN_MILLISECONDS,
    )
    const probe = new PoolClient(url)
    // Even a refusal is a sign of life.
    await probe.connect().catch(() => undefined)
    clearTimeout(timer)
    await probe.end()
  }
  pool.on('error', (error) => logError('database.connection', error))
  const timers = embedded ? keepHouse(pool) : []
  const close = async (): Promise<void> => {
    timers.forEach(clearInterval)
    await pool.end()
    await embedded?.stop()
  }

  try {
    await prepare(pool)
    return { pool, hangUpIfFrozen, close }
  } catch (error) {
    await close()
    return cannotOpen(error)
  }
}
