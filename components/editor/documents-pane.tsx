'use client'

import { Columns2, Rows2 } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { api } from '@/lib/client/hooks'
import { useMedia } from '@/lib/client/use-media'
import { isBlocking } from '@/lib/model/finding'
import type { Checker } from './checker'
import { CodePane } from './code-pane'
import { type DocumentId, type Place, type Subject, textsOf } from './documents'
import type { YamlAdviser } from './monaco/yaml-language'
import { TabList } from './tab-list'
import type { Checks } from './use-checks'
import type { EditDraft } from './use-edit-draft'

const ROOM_FOR_TWO_COLUMNS = '(min-width: 1240px)'
const MOST_NAMES = 200
const SHORTCUTS = [
  ['Ctrl+Space', 'suggest'],
  ['F8', 'next finding'],
  ['Ctrl/⌘+.', 'quick fix'],
  ['Esc, Tab', 'leave the editor'],
]

function adviserOf(checker: Checker): YamlAdviser {
  return async (place, wantsNames) => {
    const help = await checker.run('yamlHelp', place)
    if (!wantsNames || !help.names) return help
    const query = { kind: help.names, q: place.text.slice(place.start, place.end), limit: MOST_NAMES }
    // Typing goes on without names where the server is away.
    const { rows } = await api('GET /resources/:kind', query).catch(() => ({ rows: [] }))
    return { ...help, values: rows.map(({ name }) => name) }
  }
}

interface DocumentsPaneProps {
  subject: Subject
  draft: EditDraft
  checks: Checks
  checker: Checker
  place: Place
  show(place: Place): void
}

export function DocumentsPane({ subject, draft, checks, checker, place, show }: DocumentsPaneProps): ReactNode {
  const { published, proposed, proposal, history } = subject
  const { texts } = draft
  const id = texts[place.document] === undefined ? 'yaml' : place.document
  const hasRoom = useMedia(ROOM_FOR_TWO_COLUMNS)
  const [wantsColumns, setWantsColumns] = useState(true)
  const [wantsProposed, setWantsProposed] = useState(false)
  const isSideBySide = hasRoom && wantsColumns

  const version = history?.history.at(-1)?.version
  const isBesideProposed = proposed && (wantsProposed || !published || draft.isOvertaken)
  const [other, otherLabel] = isBesideProposed
    ? [proposed, `Revision ${proposal?.revision} of the proposal`]
    : [published, version ? `Published, version ${version}` : 'Published']
  const otherText = other && textsOf(other)[id]

  const labels = { text: 'Schema', yaml: texts.text === undefined ? 'YAML' : 'Settings', plan: 'Migration plan' }
  const tabs = (['text', 'yaml', 'plan'] as const)
    .filter((value) => texts[value] !== undefined)
    .map((value) => ({
      value,
      label: labels[value],
      errors: checks.findings.filter((finding) => finding.document === value && isBlocking(finding)).length,
    }))

  return (
    <Tabs.Root
      value={id}
      onValueChange={(value) => show({ document: value as DocumentId })}
      className="flex min-w-0 flex-col max-lg:h-[62dvh]"
    >
      <TabList label="Documents" tabs={tabs}>
        {id === 'plan' && (
          <Button isSmall tone="ghost" onClick={() => draft.change({ plan: undefined })}>
            Leave the plan out
          </Button>
        )}
        {otherText !== undefined && published && proposed && !draft.isOvertaken && (
          <Button isSmall tone="ghost" onClick={() => setWantsProposed(!wantsProposed)}>
            Compare with {wantsProposed ? 'published' : 'the proposal'}
          </Button>
        )}
        {otherText !== undefined && hasRoom && (
          <Button isSmall tone="ghost" onClick={() => setWantsColumns(!wantsColumns)}>
            {wantsColumns ? <Rows2 /> : <Columns2 />}
            {wantsColumns ? 'One column' : 'Side by side'}
          </Button>
        )}
      </TabList>
      {otherText !== undefined && (
        <div className="bg-subtle text-muted flex border-b text-xs/7 *:flex-1 *:truncate *:px-4">
          {isSideBySide && <span className="border-r">{otherLabel}</span>}
          <span>
            <span className="text-ink font-medium">Your draft</span>
            {!isSideBySide && ` · compared with ${otherLabel.toLowerCase()}`}
          </span>
        </div>
      )}
      <Tabs.Content value={id} tabIndex={-1} className="relative min-h-40 flex-1">
        <CodePane
          id={id}
          label={`Your draft: ${labels[id]}`}
          text={texts[id] ?? ''}
          format={id === 'text' ? (checks.history?.source.format ?? subject.format) : 'yaml'}
          original={otherText === undefined ? undefined : { label: otherLabel, text: otherText }}
          isSideBySide={isSideBySide}
          findings={checks.isCurrent ? checks.findings : undefined}
          caret={place.caret}
          advise={adviserOf(checker)}
          onChange={(text) => draft.change({ [id]: text })}
        />
      </Tabs.Content>
      <div className="bg-subtle text-muted flex gap-4 overflow-hidden border-t px-4 text-xs/7 whitespace-nowrap max-sm:hidden">
        {SHORTCUTS.map(([keys, does]) => (
          <span key={keys}>
            <kbd className="text-ink font-sans font-medium">{keys}</kbd> {does}
          </span>
        ))}
        {draft.isEdited && <span className="ml-auto">Draft kept in this browser</span>}
      </div>
    </Tabs.Root>
  )
}
