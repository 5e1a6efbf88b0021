import { PrismaPg } from '@prisma/adapter-pg'
import { type Prisma, PrismaClient } from './generated/client'
import { applyMigrations, inTransaction } from './migrate'
import { type OpenPool, openPool } from './pool'

/** The client, or a transaction on it. */
export type Queries = Prisma.TransactionClient

export interface Database extends OpenPool {
  db: PrismaClient
}

const TRANSACTION_MILLISECONDS = { maxWait: 60_000, timeout: 300_000 }

export async function openDatabase(url: string | undefined, folder: string): Promise<Database> {
  const { pool, close } = await openPool(url, folder, (opened) => inTransaction(opened, applyMigrations))
  const db = new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: TRANSACTION_MILLISECONDS })
  return { db, pool, close }
}
