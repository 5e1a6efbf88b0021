import { clsx } from 'clsx'
import type { ReactNode } from 'react'

/** On a narrow screen each row reads as a sentence, or its buttons would lie out of sight. */
const WRAPPED_ROWS =
  'max-md:[&_td]:min-w-0 max-md:[&_td]:p-0! max-md:[&_td:empty]:hidden max-md:[&_td:last-child]:ml-auto max-md:[&_thead]:hidden max-md:[&_tr]:flex max-md:[&_tr]:flex-wrap max-md:[&_tr]:items-center max-md:[&_tr]:gap-x-3 max-md:[&_tr]:gap-y-1 max-md:[&_tr]:px-4 max-md:[&_tr]:py-2.5'

/** Rows and cells are plain `tr` and `td`. An empty heading is for a column of buttons. */
export function Table({
  label,
  headings,
  children,
}: {
  label: string
  headings: string[]
  children: ReactNode
}): ReactNode {
  return (
    <div
      role="region"
      aria-label={`${label} table`}
      tabIndex={0}
      className={clsx('relative overflow-x-auto -outline-offset-2', headings.at(-1) === '' && WRAPPED_ROWS)}
    >
      <table className="w-full text-left text-sm [&_td]:px-4 [&_td]:py-2.5 [&_td]:align-top">
        <thead>
          <tr className="text-muted border-b text-xs">
            {headings.map((heading) => (
              <th key={heading} scope="col" className="px-4 py-2 font-medium whitespace-nowrap">
                {heading || <span className="sr-only">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">{children}</tbody>
      </table>
    </div>
  )
}
