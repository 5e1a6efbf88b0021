import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function NotFound(): ReactNode {
  return (
    <div className="pt-[15vh]">
      <EmptyState icon={SearchX} title="There is no such page" action={<ButtonLink href="/">Go home</ButtonLink>}>
        What it shows may still be waiting in a proposal, or may take a role that you do not have.
      </EmptyState>
    </div>
  )
}
