import type { Context } from './context'

/** Brings what this process holds in memory up to what any replica has written. */
export async function followHead({ db, store, tokens }: Pick<Context, 'db' | 'store' | 'tokens'>): Promise<void> {
  const { catalogVersion, ledgerSize } = await db.head.findFirstOrThrow({
    select: { catalogVersion: true, ledgerSize: true },
  })
  await tokens.follow(ledgerSize)
  await store.advanceTo(catalogVersion)
}
