import { PrismaPg } from '@prisma/adapter-pg'
import { type Prisma, PrismaClient } from './generated/client'
import { Lineage } from './lineage'
import { applyMigrations, inTransaction } from './migrate'
import { type OpenPool, openPool } from './pool'

/** The client, or a transaction on it. */
export type Queries = Prisma.TransactionClient

export interface Database extends OpenPool {
  db: PrismaClient
  lineage: Lineage
}

const TRANSACTION_MILLISECONDS = { maxWait: 60_000, timeout: 300_000 }

export async function openDatabase(url: string | undefined, folder: string): Promise<Database> {
  const opened = await openPool(url, folder, (pool) => inTransaction(pool, applyMigrations))
  const db = new PrismaClient({ adapter: new PrismaPg(opened.pool), transactionOptions: TRANSACTION_MILLISECONDS })
  return { ...opened, db, lineage: new Lineage() }
}
