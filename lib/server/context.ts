import type { Pool } from 'pg'
import type { Admission } from './accounts/admission'
import type { TokenIndex } from './accounts/token-index'
import type { SearchIndex } from './search/search-index'
import type { CatalogStore } from './catalog/store'
import type { Config } from './config'
import type { PrismaClient } from './database/generated/client'
import type { Lineage } from './database/lineage'
import type { Pulse } from './database/pulse'
import type { Engine } from './engine/engine'
import type { RegistryIndex } from './registry/registry-index'
import type { Vault } from './vault'

/** What a running instance is made of. Every use case is handed it. */
export interface Context {
  db: PrismaClient
  /** For backups, which work on tables as an older release may have shaped them. */
  pool: Pool
  pulse: Pulse
  lineage: Lineage
  store: CatalogStore
  engine: Engine
  searchIndex: SearchIndex
  registryIndex: RegistryIndex
  tokens: TokenIndex
  admission: Admission
  vault: Vault
  config: Config
  /** Where users reach the instance. */
  url: string
  isDemo: boolean
}
