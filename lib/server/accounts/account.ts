import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { ACCOUNT_KINDS, type Role, ROLES } from '@/lib/model/roles'
import type { Queries } from '../database/database'
import type { User } from '../database/generated/client'

export const account = z
  .object({
    id: z.string(),
    kind: z.enum(ACCOUNT_KINDS),
    name: z.string(),
    email: z.string().optional(),
    roles: z.array(z.enum(ROLES)).describe('Granted here, or through a group of the identity provider.'),
    teams: z.array(z.string()),
  })
  .meta({ id: 'Account' })
export type Account = z.infer<typeof account>

export const email = z.email('Write an email address.').max(254).toLowerCase()

export const roles = z.array(z.enum(ROLES)).min(1, 'Choose at least one role.')

/** A Team resource is the one record of who belongs to it. */
export function accountOf(user: User, catalog: Catalog): Account {
  const teams = catalog
    .all('Team')
    .filter(
      ({ members, groups }) =>
        user.inEveryTeam ||
        members?.some((member) => member === user.email) ||
        groups?.some((group) => user.groups.includes(group)),
    )
  return {
    id: user.id,
    kind: user.kind as Account['kind'],
    name: user.name,
    email: user.email ?? undefined,
    roles: [...new Set([...user.roles, ...user.groupRoles])] as Role[],
    teams: teams.map(({ name }) => name),
  }
}

export async function activePeople(db: Queries, catalog: Catalog): Promise<Account[]> {
  const users = await db.user.findMany({ where: { disabled: false, kind: 'person' }, orderBy: { name: 'asc' } })
  return users.map((user) => accountOf(user, catalog))
}

export async function namesOf(db: Queries, ids: Iterable<string | null | undefined>): Promise<Map<string, string>> {
  const wanted = [...new Set(ids)].filter((id) => typeof id === 'string')
  const users = await db.user.findMany({ where: { id: { in: wanted } }, select: { id: true, name: true } })
  return new Map(users.map(({ id, name }) => [id, name]))
}
