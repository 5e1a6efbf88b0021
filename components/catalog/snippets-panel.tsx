import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { ChoiceLinks } from '@/components/ui/choice-links'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { FilterForm, FilterSelect } from '@/components/ui/filter-form'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { withQuery } from '@/lib/model/page-paths'

interface SnippetsPanelProps {
  path: string
  offered: Output<'GET /events/:name/snippets'>
  language?: string
}

export function SnippetsPanel({ path, offered, language }: SnippetsPanelProps): ReactNode {
  const { side, channels, channel, services, service, snippets, notes } = offered
  const shown = snippets.find((snippet) => snippet.language === language) ?? snippets[0]
  const state = { tab: 'code', side, language: shown?.language ?? language }
  const hrefOf = (change: object): string => withQuery(path, { ...state, channel, service, ...change })
  const languages = snippets.map(({ language: name }) => ({
    label: name,
    href: hrefOf({ language: name }),
    isCurrent: name === shown?.language,
  }))

  return (
    <>
      {channel && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <ChoiceLinks
            label="Direction"
            choices={[
              { label: 'Consume', href: hrefOf({ side: 'consume', service: '' }), isCurrent: side === 'consume' },
              { label: 'Produce', href: hrefOf({ side: 'produce', service: '' }), isCurrent: side === 'produce' },
            ]}
          />
          <FilterForm>
            {Object.entries(state).map(([name, value]) => (
              <input key={name} type="hidden" name={name} value={value ?? ''} />
            ))}
            {channels.length > 1 && (
              <FilterSelect name="channel" aria-label="Channel" value={channel}>
                {channels.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </FilterSelect>
            )}
            {services.length > 0 && (
              <FilterSelect name="service" aria-label="Whose settings" value={service}>
                <option value="">As a new {side === 'consume' ? 'consumer' : 'producer'}</option>
                {services.map((name) => (
                  <option key={name} value={name}>
                    As {name}
                  </option>
                ))}
              </FilterSelect>
            )}
          </FilterForm>
        </div>
      )}
      <Panel>
        {shown && (
          <>
            <div className="bg-subtle flex items-center justify-between gap-2 border-b px-2.5 py-1.5">
              <ChoiceLinks label="Language" choices={languages} />
              <CopyButton text={`${shown.code}\n`} />
            </div>
            <p className="text-muted border-b px-4 py-2 text-xs wrap-anywhere">Needs: {shown.needs}</p>
            <div className="*:max-h-none">
              <Code label={`${shown.language} snippet`} text={shown.code} />
            </div>
          </>
        )}
        {notes.length > 0 && (
          <ul className="text-muted space-y-1.5 px-4 py-3 text-sm not-first:border-t">
            {notes.map((note) => (
              <li key={note} className="flex gap-2 wrap-anywhere">
                <Info className="mt-0.5" />
                {note}
              </li>
            ))}
          </ul>
        )}
      </Panel>
    </>
  )
}
