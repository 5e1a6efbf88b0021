import {
  CircleCheck,
  CircleX,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  History,
  type LucideIcon,
  MessageSquareWarning,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import type { Proposal } from './proposal'

const LOOKS: Record<Proposal['status'], [label: string, Tone, LucideIcon]> = {
  'in-review': ['In review', 'warn', GitPullRequest],
  blocked: ['Blocked', 'bad', CircleX],
  'changes-requested': ['Changes requested', 'bad', MessageSquareWarning],
  'out-of-date': ['Out of date', 'warn', History],
  ready: ['Ready to publish', 'good', CircleCheck],
  published: ['Published', 'accent', GitMerge],
  withdrawn: ['Withdrawn', 'neutral', GitPullRequestClosed],
}

export function StatusBadge({ status }: Pick<Proposal, 'status'>): ReactNode {
  const [label, tone, Icon] = LOOKS[status]
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  )
}
