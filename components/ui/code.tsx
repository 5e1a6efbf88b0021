import { memo, type ReactNode } from 'react'

// JSON, YAML and Protobuf have enough in common to be coloured a line at a time, which a diff needs.
const TOKEN =
  /("(?:[^"\\]|\\.)*"(?=\s*:)|(?<=^[\s-]{0,80})[\w.$-]+(?=:(?:\s|$)))|("(?:[^"\\]|\\.)*")|((?<=^|\s)(?:\/\/|# ).*)|((?<=[\s:[,=])(?:-?\d[\d.]*|true|false|null)(?=[,;\]}]|\s*$|\s[}\]]))/g
const TOKEN_CLASSES = ['text-accent', 'text-good', 'text-muted', 'text-warn']
const LONGEST_COLOURED = 2000

export function CodeLine({ text }: { text: string }): ReactNode {
  if (text.length > LONGEST_COLOURED) return text
  const parts: ReactNode[] = []
  let position = 0
  for (const { 0: token, index, ...groups } of text.matchAll(TOKEN)) {
    const className = TOKEN_CLASSES.find((_, group) => groups[group + 1] !== undefined)
    parts.push(
      text.slice(position, index),
      <span key={index} className={className}>
        {token}
      </span>,
    )
    position = index + token.length
  }
  return [...parts, text.slice(position)]
}

// The editor shows the same long payload again on each keystroke.
export const Code = memo(function Code({ text, label }: { text: string; label: string }): ReactNode {
  const lines = text.trimEnd().split('\n')
  return (
    <pre
      role="region"
      aria-label={label}
      tabIndex={0}
      className="max-h-[36rem] overflow-auto px-4 py-3 font-mono text-xs/5 -outline-offset-2"
    >
      {lines.length > LONGEST_COLOURED ? text : lines.map((line, index) => <CodeLine key={index} text={`${line}\n`} />)}
    </pre>
  )
})
