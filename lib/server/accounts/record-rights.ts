import type { Prisma, User } from '../database/generated/client'
import type { Write } from '../ledger/transact'

export function recordRights({ record }: Write, action: 'user.created' | 'user.changed', user: User): void {
  const roles = [...new Set([...user.roles, ...user.groupRoles])]
  record({ action, subject: `user/${user.id}`, rights: { roles, disabled: user.disabled } })
}

export async function createUser(write: Write, data: Prisma.UserCreateInput): Promise<User> {
  const user = await write.tx.user.create({ data })
  recordRights(write, 'user.created', user)
  return user
}

/** For the accounts that evseal makes for itself, under an id of its choosing. */
export async function ensureUser(write: Write, data: Prisma.UserCreateInput & { id: string }): Promise<User> {
  return (await write.tx.user.findUnique({ where: { id: data.id } })) ?? createUser(write, data)
}

export function gains(before: readonly string[], after: readonly string[]): boolean {
  return after.some((item) => !before.includes(item))
}
