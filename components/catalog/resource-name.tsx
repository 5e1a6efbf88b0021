import { Fragment, type ReactNode } from 'react'
import type { Named } from '@/lib/model/keys'
import { describeScope, isScope } from '@/lib/model/subjects'

/** Its name, or what the name means where that is registry notation such as `:.:`. */
export function titleOf({ kind, name }: Named): string {
  return kind === 'RegistryConfig' && isScope(name) ? describeScope(name).replace(/^a/, 'A') : name
}

/** A long one breaks after a dot, rather than within a word. */
export function ResourceName({ of }: { of: Named }): ReactNode {
  return titleOf(of)
    .split(/(?<=\w\.)/)
    .map((part, index) => (
      <Fragment key={index}>
        {index > 0 && <wbr />}
        {part}
      </Fragment>
    ))
}
