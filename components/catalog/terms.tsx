import type { ReactNode } from 'react'

/** A label with what a contract says of it. One with nothing to say is left out. */
export type Term = [label: string, value: ReactNode]

export function Terms({ terms }: { terms: Term[] }): ReactNode {
  return (
    <dl className="grid gap-x-4 px-4 py-3 text-sm wrap-anywhere sm:grid-cols-[8rem_minmax(0,1fr)] sm:gap-y-2">
      {terms
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd className="max-sm:pb-2">{value}</dd>
          </div>
        ))}
    </dl>
  )
}

/** The clauses that are stated, as one sentence. */
export function sentence(...clauses: (string | false | undefined)[]): string {
  return clauses
    .filter(Boolean)
    .join(', ')
    .replace(/^./, (first) => first.toUpperCase())
}

export function codeOf(...texts: (string | undefined)[]): ReactNode {
  const stated = texts.filter((text) => text !== undefined)
  return (
    stated.length > 0 && (
      <span className="flex flex-wrap gap-1">
        {stated.map((text, index) => (
          <code key={index} className="bg-hover rounded px-1.5 font-mono text-xs/5">
            {text}
          </code>
        ))}
      </span>
    )
  )
}
