'use client'

import { useMutation } from '@tanstack/react-query'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { ErrorNote } from '@/components/ui/callout'
import { Link } from '@/components/ui/link'
import { withQuery } from '@/lib/model/page-paths'
import { type Role, ROLE_LABELS } from '@/lib/model/roles'
import { AuthCard } from './auth-card'
import { enter } from './enter'

const PARTS: [Role, string][] = [
  ['author', 'Edit a schema, and see what would break'],
  ['approver', 'Review and publish proposals'],
  ['security', 'Sign off changes to tagged fields'],
  ['viewer', 'Find events and their fields'],
  ['admin', 'Import files, and manage users'],
]

export function DemoRoles({ next }: { next?: string }): ReactNode {
  const attempt = useMutation({ mutationFn: (role: Role) => enter('demo', { role }, next) })
  return (
    <AuthCard title="Try evseal" lead="This is a made-up shop. Pick a role; you can switch at any time.">
      <div className="divide-y overflow-hidden rounded-lg border">
        {PARTS.map(([role, does]) => (
          <button
            key={role}
            onClick={() => attempt.mutate(role)}
            className="hover:bg-hover flex w-full items-center px-3 py-2.5 text-left text-sm -outline-offset-2"
          >
            <span className="flex-1">
              <span className="block font-medium">{ROLE_LABELS[role]}</span>
              <span className="text-muted">{does}</span>
            </span>
            <ChevronRight className="text-muted" />
          </button>
        ))}
      </div>
      <ErrorNote error={attempt.error} />
      <Link
        href={withQuery('/sign-in', { password: 1, next })}
        className="text-muted block text-center text-sm hover:underline"
      >
        Sign in with a password
      </Link>
    </AuthCard>
  )
}
