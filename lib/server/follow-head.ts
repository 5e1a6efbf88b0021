import type { Context } from './context'

/** Brings what this process holds in memory up to what any replica has written. */
export async function followHead({ pulse, store, tokens }: Pick<Context, 'pulse' | 'store' | 'tokens'>): Promise<void> {
  const { catalogVersion, ledgerSize } = await pulse.read()
  await tokens.follow(ledgerSize)
  await store.advanceTo(catalogVersion)
}
