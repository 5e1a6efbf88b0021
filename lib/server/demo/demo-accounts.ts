import type { Role } from '@/lib/model/roles'

export const DEMO_ROLES = ['admin', 'author', 'approver', 'security', 'viewer'] as const satisfies Role[]
export type DemoRole = (typeof DEMO_ROLES)[number]

export function demoEmail(role: string): string {
  return `${role}@demo.example`
}
