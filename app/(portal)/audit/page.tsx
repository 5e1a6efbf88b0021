import { Download } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ACTION_LABELS, LedgerTable } from '@/components/audit/ledger-table'
import { RotateKeyButton } from '@/components/audit/rotate-key-button'
import { buttonClass, ButtonLink } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { FilterForm, FilterInput, FilterSelect } from '@/components/ui/filter-form'
import { Choice, Options } from '@/components/ui/form'
import { Page } from '@/components/ui/page'
import { Nothing, Panel } from '@/components/ui/panel'
import { addressOf } from '@/lib/client/api-client'
import { load, loadMe, queryOf, type SearchParams } from '@/lib/client/page-api'
import { withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { can } from '@/lib/model/roles'

export const metadata: Metadata = { title: 'Audit' }

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { action, actor, subject, from, to, before } = await queryOf(searchParams)
  const filters = { action: action as keyof typeof ACTION_LABELS | undefined, actor, subject, from, to }
  const [me, ledger, { checkpoint }] = await Promise.all([
    loadMe(),
    load('GET /ledger', { ...filters, before }),
    load('GET /ledger/checkpoint', {}),
  ])
  const command = `evseal verify ledger.json --key ${checkpoint.publicKey}`
  const actions = (
    <>
      {can(me, 'administer') && <RotateKeyButton />}
      <a href={addressOf('GET /ledger/export', {}).address} download="ledger.json" className={buttonClass()}>
        <Download />
        Export
      </a>
    </>
  )

  return (
    <Page
      title="Audit"
      lead={`Every action, in a signed log that can only grow: ${counted(checkpoint.size, 'entry', 'entries')} so far.`}
      actions={actions}
    >
      <Panel title="Check an export offline" actions={<CopyButton text={command} />}>
        <p className="px-4 py-3 font-mono text-xs wrap-anywhere">{command}</p>
      </Panel>
      <FilterForm>
        <FilterInput
          name="subject"
          aria-label="Subject"
          placeholder="Resource name, or proposal/7"
          value={subject}
          className="w-full sm:w-64"
        />
        <FilterSelect name="action" aria-label="Action" value={action}>
          <option value="">Any action</option>
          <Options labels={ACTION_LABELS} />
        </FilterSelect>
        <div className="text-muted flex items-center gap-2 text-sm">
          <FilterInput name="from" type="date" aria-label="From" value={from} />
          to
          <FilterInput name="to" type="date" aria-label="To" value={to} />
        </div>
        {actor && (
          <Choice name="actor" value={actor} defaultChecked>
            Only {ledger.names[actor] ?? 'this user'}
          </Choice>
        )}
      </FilterForm>
      <Panel>
        {ledger.entries.length > 0 ? <LedgerTable {...ledger} /> : <Nothing>No entry matches these filters.</Nothing>}
      </Panel>
      <div className="flex justify-end gap-2">
        {before && <ButtonLink href={withQuery('/audit', filters)}>Newest</ButtonLink>}
        {ledger.next !== undefined && (
          <ButtonLink href={withQuery('/audit', { ...filters, before: ledger.next })}>Older</ButtonLink>
        )}
      </div>
    </Page>
  )
}
