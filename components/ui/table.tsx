import type { ReactNode } from 'react'

interface TableProps {
  label: string
  /** An empty last one is for a column of buttons. */
  headings: string[]
  /** Where there is little room, each row becomes a card of labelled values, or reads as a sentence, or stays a row. */
  whenNarrow?: 'cards' | 'sentences' | 'columns'
  children: ReactNode
}

/** Rows and cells are plain `tr` and `td`, which table.css lays out. */
export function Table({ label, headings, whenNarrow = 'cards', children }: TableProps): ReactNode {
  const cardLabels = Object.fromEntries(
    headings.map((heading, index) => [`--heading-${index + 1}`, JSON.stringify(heading)]),
  )
  return (
    <div
      role="region"
      aria-label={`${label} table`}
      tabIndex={0}
      className="@container relative overflow-x-auto -outline-offset-2"
    >
      <table
        className="data-table"
        data-narrow={whenNarrow}
        data-actions={headings.at(-1) === '' || undefined}
        style={cardLabels}
      >
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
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
