import { PrismaPg } from '@prisma/adapter-pg'
import { Pool } from 'pg'
import { logError } from '../log'
import { Refusal } from '../refusal'
import { type EmbeddedServer, startEmbeddedServer } from './embedded'
import { type Prisma, PrismaClient } from './generated/client'
import { migrate } from './migrate'

/** The client, or a transaction on it. */
export type Queries = Prisma.TransactionClient

export interface Database {
  db: PrismaClient
  close(): Promise<void>
}

const MINUTE = 60_000

/** PGlite has no background processes, so nothing else would trim its log or its dead rows. */
function keepHouse(pool: Pool): NodeJS.Timeout[] {
  const every = (interval: number, statement: string): NodeJS.Timeout =>
    setInterval(() => pool.query(statement).catch((error) => logError('housekeeping', error)), interval).unref()
  return [every(MINUTE, 'CHECKPOINT'), every(60 * MINUTE, 'VACUUM (ANALYZE)')]
}

export async function openDatabase(url: string | undefined, folder: string): Promise<Database> {
  const embedded: EmbeddedServer | undefined = url ? undefined : await startEmbeddedServer(folder)
  const pool = new Pool(embedded?.connection ?? { connectionString: url, connectionTimeoutMillis: 30_000 })
  pool.on('error', (error) => logError('database connection', error))
  const timers = embedded ? keepHouse(pool) : []
  const close = async (): Promise<void> => {
    timers.forEach(clearInterval)
    await pool.end()
    await embedded?.stop()
  }

  try {
    await migrate(pool)
  } catch (error) {
    await close()
    if (error instanceof Refusal) throw error
    const { message, code } = error as NodeJS.ErrnoException
    throw new Refusal('unavailable', `The database cannot be opened: ${message || code}.`)
  }
  const transactionOptions = { maxWait: MINUTE, timeout: 5 * MINUTE }
  return { db: new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions }), close }
}
