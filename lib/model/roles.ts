export const ROLES = ['viewer', 'author', 'approver', 'security', 'admin'] as const
export type Role = (typeof ROLES)[number]

export const ROLE_LABELS: Record<Role, string> = {
  viewer: 'Viewer',
  author: 'Author',
  approver: 'Approver',
  security: 'Security approver',
  admin: 'Admin',
}

/** An admin runs the instance, and approves nothing without being an approver too. */
const ROLES_WITH = {
  read: ROLES,
  propose: ['author', 'approver', 'security', 'admin'],
  approve: ['approver', 'security'],
  declareEmergency: ['approver', 'security', 'admin'],
  administer: ['admin'],
} satisfies Record<string, readonly Role[]>

export type Permission = keyof typeof ROLES_WITH

export const ACCOUNT_KINDS = ['person', 'service'] as const

export interface RoleHolder {
  kind: (typeof ACCOUNT_KINDS)[number]
  roles: readonly Role[]
}

/** Whatever roles it holds, a service never signs. */
export function can({ kind, roles }: RoleHolder, permission: Permission): boolean {
  if (kind === 'service' && (permission === 'approve' || permission === 'declareEmergency')) return false
  return ROLES_WITH[permission].some((role) => roles.includes(role))
}

export function rolesWith(permission: Permission): readonly Role[] {
  return ROLES_WITH[permission]
}
