import type { User } from '../database/generated/client'
import type { Write } from '../ledger/transact'

export function recordRights({ record }: Write, action: 'user.created' | 'user.changed', user: User): void {
  const roles = [...new Set([...user.roles, ...user.groupRoles])]
  record({ action, subject: `user/${user.id}`, rights: { roles, disabled: user.disabled } })
}

export function gains(before: readonly string[], after: readonly string[]): boolean {
  return after.some((item) => !before.includes(item))
}
