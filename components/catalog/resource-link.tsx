import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { type Kind, type ResourceKey, splitKey } from '@/lib/model/keys'
import { pagePath } from '@/lib/model/page-paths'
import { KIND_LOOKS } from './kinds'
import { ResourceName } from './resource-name'

export function ResourceLink({ to, note }: { to: ResourceKey; note?: ReactNode }): ReactNode {
  const named = splitKey(to)
  const { icon: Icon, label } = KIND_LOOKS[named.kind]
  return (
    <span className="flex min-w-0 items-start gap-1.5">
      <Icon aria-label={label} role="img" className="text-muted mt-[0.1875rem] size-3.5" />
      <span className="min-w-0 wrap-anywhere">
        <Link href={pagePath(to)} className="hover:text-accent font-medium hover:underline">
          <ResourceName of={named} />
        </Link>
        {note && <span className="text-muted font-normal"> {note}</span>}
      </span>
    </span>
  )
}

const MOST_LINKS = 20

/** False where there are none, so that a term is left out. */
export function linksTo(kind: Kind, names: readonly string[] = []): ReactNode {
  return (
    names.length > 0 && (
      <span className="flex flex-wrap gap-x-4 gap-y-1">
        {names.slice(0, MOST_LINKS).map((name, index) => (
          <ResourceLink key={index} to={`${kind}/${name}`} />
        ))}
        {names.length > MOST_LINKS && <span className="text-muted">and {names.length - MOST_LINKS} more</span>}
      </span>
    )
  )
}
