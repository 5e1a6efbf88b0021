import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'

export function TagBadges({ tags }: { tags: string[] }): ReactNode {
  return tags.map((tag) => (
    <Badge key={tag} tone="warn">
      <Lock />
      {tag}
    </Badge>
  ))
}
