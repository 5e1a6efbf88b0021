import { ChevronRight, CircleCheck, CircleDashed } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Panel } from '@/components/ui/panel'

export function FirstSteps({
  hasTeam,
  hasColleague,
  hasCatalog,
}: Record<'hasTeam' | 'hasColleague' | 'hasCatalog', boolean>): ReactNode {
  const steps = [
    {
      isDone: hasTeam,
      href: '/settings/teams',
      title: 'Create a team',
      why: 'Each resource has an owning team, whose approvers sign its changes.',
    },
    {
      isDone: hasColleague,
      href: '/settings/users',
      title: 'Invite an approver',
      why: 'Nobody approves their own change, so it takes two.',
    },
    {
      isDone: hasCatalog,
      href: '/import',
      title: 'Import what you have',
      why: 'A live registry, manifests, catalog files or schemas. Old violations become a baseline; only new ones block.',
    },
  ]
  if (steps.every(({ isDone }) => isDone)) return null
  return (
    <Panel title="Get started">
      <ol className="divide-y">
        {steps.map(({ isDone, href, title, why }) => (
          <li key={href}>
            <Link href={href} className="hover:bg-subtle flex items-center gap-3 px-4 py-3 text-sm -outline-offset-2">
              {isDone ? (
                <CircleCheck role="img" aria-label="Done" className="text-good" />
              ) : (
                <CircleDashed className="text-muted" />
              )}
              <span className="flex-1">
                <span className="block font-medium">{title}</span>
                <span className="text-muted">{why}</span>
              </span>
              <ChevronRight className="text-muted" />
            </Link>
          </li>
        ))}
      </ol>
    </Panel>
  )
}
