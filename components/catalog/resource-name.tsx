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
        {/* Chromium would otherwise read each break out as a space. */}
        {index > 0 && <wbr aria-hidden />}
        {part}
      </Fragment>
    ))
}
