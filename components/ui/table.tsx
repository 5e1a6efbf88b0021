import type { ReactNode } from 'react'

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
      className="relative overflow-x-auto -outline-offset-2"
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
