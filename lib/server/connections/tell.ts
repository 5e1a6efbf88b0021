import type { Catalog } from '@/lib/model/catalog'
import { can } from '@/lib/model/roles'
import { activePeople } from '../accounts/account'
import type { Context } from '../context'
import type { Write } from '../ledger/transact'
import { type Notice, notify } from '../notifications/notify'

/** Tells the admins, and the teams that own the schemas. */
export async function tellOfSchemas(
  context: Context,
  write: Write,
  catalog: Catalog,
  schemas: readonly string[],
  notice: Pick<Notice, 'type' | 'text'> & { path: string },
): Promise<void> {
  const admins = (await activePeople(write.tx, catalog)).filter((person) => can(person, 'administer'))
  await notify(context, write, catalog, {
    ...notice,
    userIds: admins.map(({ id }) => id),
    teams: schemas.flatMap((name) => catalog.lastKnown(`Schema/${name}`)?.owner ?? []),
    reachesMembers: true,
  })
}
