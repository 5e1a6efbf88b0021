import { type Role, ROLE_LABELS } from '@/lib/model/roles'

export function rolesText(roles: Role[]): string {
  return roles.map((role) => ROLE_LABELS[role]).join(', ')
}
