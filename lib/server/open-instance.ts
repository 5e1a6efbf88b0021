import { Admission } from './accounts/admission'
import { TokenIndex } from './accounts/token-index'
import { startBackgroundJobs } from './background'
import { SearchIndex } from './search/search-index'
import { CatalogStore } from './catalog/store'
import type { Config } from './config'
import type { Context } from './context'
import { openDatabase } from './database/database'
import { Pulse } from './database/pulse'
import { Engine } from './engine/engine'
import { followHead } from './follow-head'
import { addSigningKey } from './ledger/rotate-key'
import { currentSigner } from './ledger/signer'
import { type Storage, transact } from './ledger/transact'
import { Refusal } from './refusal'
import { RegistryIndex } from './registry/registry-index'
import { openVault } from './vault'

export interface InstanceOptions {
  config: Config
  folder: string
  url: string
  isDemo: boolean
}

/** Gives a new database its head and its first key. On an old one, it checks that this start fits what is there. */
async function adopt(storage: Storage, isDemo: boolean): Promise<void> {
  await storage.db.head.createMany({
    data: { id: 1, catalogVersion: 0, ledgerSize: 0, frontier: [], isDemo },
    skipDuplicates: true,
  })
  await transact(storage, null, async (write) => {
    if ((await write.tx.head.findFirstOrThrow()).isDemo !== isDemo) {
      const message = isDemo
        ? "This is a real instance's data, and the demo would let anyone sign in to it. Choose another folder with --data."
        : "This is a demo's data, with sample accounts. Start it with --demo, or choose another folder with --data."
      throw new Refusal('conflict', message)
    }
    if (await write.tx.signingKey.count()) await currentSigner(write.tx, storage.vault)
    else await addSigningKey(write, storage.vault)
  })
}

export async function openInstance({
  config,
  folder,
  url,
  isDemo,
}: InstanceOptions): Promise<{ context: Context; close(): Promise<void> }> {
  const database = await openDatabase(config.databaseUrl, folder)
  try {
    const { db, pool, lineage } = database
    const vault = openVault(config, folder)
    await adopt({ db, vault, lineage }, isDemo)
    const store = new CatalogStore(db, lineage)
    const context = {
      db,
      pool,
      lineage,
      pulse: new Pulse(database, !config.databaseUrl),
      vault,
      store,
      engine: new Engine(store),
      searchIndex: new SearchIndex(store),
      registryIndex: new RegistryIndex(store),
      tokens: new TokenIndex(db),
      admission: new Admission(),
      config,
      url,
      isDemo,
    }
    context.engine.start()
    await followHead(context)
    const stopJobs = startBackgroundJobs(context)
    return {
      context,
      async close() {
        await stopJobs()
        await context.engine.stop()
        await database.close()
      },
    }
  } catch (error) {
    await database.close()
    throw error
  }
}
