import { describe } from 'vitest'
import { hasPostgres } from './postgres'

export function onEachDatabase(suite: (database: 'embedded' | 'PostgreSQL') => void) {
  describe('on the embedded database', () => suite('embedded'))
  describe.skipIf(!hasPostgres)('on PostgreSQL', () => suite('PostgreSQL'))
}
