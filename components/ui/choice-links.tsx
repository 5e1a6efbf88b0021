import type { ReactNode } from 'react'
import { ButtonLink } from './button'

interface Choice {
  label: string
  href: string
  isCurrent: boolean
}

/** A few alternatives for one panel, each with an address. */
export function ChoiceLinks({ label, choices }: { label: string; choices: Choice[] }): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-1">
      {choices.map((choice) => (
        <ButtonLink
          key={choice.href}
          isSmall
          scroll={false}
          tone={choice.isCurrent ? 'plain' : 'ghost'}
          aria-current={choice.isCurrent}
          href={choice.href}
        >
          {choice.label}
        </ButtonLink>
      ))}
    </nav>
  )
}
