import type { ReactNode } from 'react'
import { Markdown } from '@/components/ui/markdown'
import { Panel } from '@/components/ui/panel'

const LEAD = /^(?![#>|\-*+\s]|\d+[.)]|```|~~~)((?:(?!\r?\n[ \t]*\r?\n)[^|])*)(?:\r?\n[ \t]*\r?\n|$)/
const LONGEST_LEAD = 600

/** A short opening paragraph stands under the title, and the rest is the resource's documentation. */
export function splitDescription(description = ''): { lead: string; rest: string } {
  const [taken = '', lead = ''] = LEAD.exec(description.slice(0, LONGEST_LEAD + 1)) ?? []
  // A link's definition may stand anywhere, so a text that has one is not split.
  const isWhole = taken.length > LONGEST_LEAD || /^ {0,3}\[[^\]\n]+\]:/m.test(description)
  return isWhole ? { lead: '', rest: description } : { lead, rest: description.slice(taken.length) }
}

export function Documentation({ description }: { description?: string }): ReactNode {
  const { rest } = splitDescription(description)
  if (!rest.trim()) return null
  return (
    <Panel title="Documentation">
      <Markdown text={rest} className="px-4 py-3" />
    </Panel>
  )
}
