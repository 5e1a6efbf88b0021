import { Pool } from 'pg'
import { logError } from '../log'
import { Refusal } from '../refusal'
import { startEmbeddedServer } from './embedded'

export interface OpenPool {
  pool: Pool
  close(): Promise<void>
}

const MINUTE = 60_000

/** PGlite has no background processes, so nothing else would trim its log or its dead rows. */
function keepHouse(pool: Pool): NodeJS.Timeout[] {
  const every = (interval: number, statement: string): NodeJS.Timeout =>
    setInterval(() => pool.query(statement).catch((error) => logError('housekeeping', error)), interval).unref()
  return [every(MINUTE, 'CHECKPOINT'), every(60 * MINUTE, 'VACUUM (ANALYZE)')]
}

/** Connects to the server at `url`, or else starts the embedded database. If `prepare` fails, it is closed again. */
export async function openPool(
  url: string | undefined,
  folder: string,
  prepare: (pool: Pool) => Promise<unknown>,
): Promise<OpenPool> {
  const embedded = url ? undefined : await startEmbeddedServer(folder)
  const pool = new Pool(embedded?.connection ?? { connectionString: url, connectionTimeoutMillis: 30_000 })
  pool.on('error', (error) => logError('database connection', error))
  const timers = embedded ? keepHouse(pool) : []
  const close = async (): Promise<void> => {
    timers.forEach(clearInterval)
    await pool.end()
    await embedded?.stop()
  }

  try {
    await prepare(pool)
    return { pool, close }
  } catch (error) {
    await close()
    if (error instanceof Refusal) throw error
    const { message, code } = error as NodeJS.ErrnoException
    throw new Refusal('unavailable', `The database cannot be opened: ${message || code}.`)
  }
}
