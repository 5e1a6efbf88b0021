'use client'

import { ListChecks } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindCrumb } from '@/components/catalog/kind-crumb'
import { ResourceLink } from '@/components/catalog/resource-link'
import { FindingList } from '@/components/findings/finding-list'
import type { KnownNames } from '@/components/guides/known-names'
import { SendForm } from '@/components/review/send-form'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { ConfirmButton } from '@/components/ui/confirm-button'
import { DialogButton } from '@/components/ui/dialog-button'
import { EmptyState } from '@/components/ui/empty-state'
import { NameSelect } from '@/components/ui/name-controls'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import { keyOf } from '@/lib/model/keys'
import type { HitList } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'
import { reseed } from '@/lib/sources/rows'
import { ChannelForm } from './channel-form'
import { Coverage } from './coverage'
import { DecisionTable } from './decision-table'
import { ExportButtons } from './export-buttons'
import { HostsForm } from './hosts-form'
import { SeedForm } from './seed-form'
import { editsOf, type SourceDraft, useSourceDraft } from './use-source-draft'

interface WorkbenchProps {
  draftName: string
  start: SourceDraft
  names: KnownNames
  mayAllowHosts: boolean
}

export function Workbench({ draftName, start, names, mayAllowHosts }: WorkbenchProps): ReactNode {
  const { draft, isEdited, audit, change, discard } = useSourceDraft(draftName, start)
  const { source, proposal } = draft
  const { name, hitList } = source
  const { events = [], findings = [], reseeding } = audit.data ?? {}

  const edit = (update: (source: Source) => Partial<Source>, added: Resource[] = []): void =>
    change((held) => ({
      ...held,
      source: { ...held.source, ...update(held.source) },
      drafted: [...held.drafted.filter((one) => !added.some((other) => keyOf(other) === keyOf(one))), ...added],
    }))
  const takeIn = (offered: HitList): void =>
    edit((held) => ({ hitList: { ...offered, rows: reseed(held.hitList?.rows ?? [], offered.rows) } }))

  const seedButton = (
    <DialogButton
      tone={hitList ? 'plain' : 'primary'}
      disabled={!names.maySend}
      label={hitList ? 'Seed again' : 'Seed the hit list'}
      title="Seed the hit list"
      description="A row for each channel that upstream offers. Decisions and samples are kept."
    >
      {(close) => <SeedForm source={source} onSeed={takeIn} onClose={close} />}
    </DialogButton>
  )
  const actions = (
    <>
      <DialogButton
        label="Allowed hosts"
        description={`evseal contacts only these for ${name}, also after a redirect.`}
      >
        {(close) => <HostsForm name={name} mayAllow={mayAllowHosts} onClose={close} />}
      </DialogButton>
      {hitList && seedButton}
      {events.length > 0 && (
        <DialogButton
          label="Add channel"
          title="Add a Kafka or MQTT channel"
          description="It carries a group's events as they are, each on its own key or topic."
        >
          {(close) => (
            <ChannelForm
              draft={draft}
              groups={[...new Set(events.map(({ group = '' }) => group))]}
              brokers={names.brokers}
              onAdd={(channel) => edit(() => ({}), [channel])}
              onClose={close}
            />
          )}
        </DialogButton>
      )}
      {hitList && (
        <DialogButton
          tone="primary"
          disabled={!isEdited || !names.maySend}
          label={proposal ? `Update #${proposal.id}` : 'Open proposal'}
          title={proposal ? 'Revise the proposal' : 'Open a proposal'}
          description="Schemas and events can be edited there, and rows decided later."
        >
          <SendForm
            to={{ proposal, onSent: discard }}
            edits={editsOf(draft)}
            suggestedTitle={`Audit the upstream of ${name}`}
          />
        </DialogButton>
      )}
    </>
  )
  const crumb = start.base ? <ResourceLink to={keyOf(source)} /> : <KindCrumb kind="Source" />

  if (!hitList) {
    return (
      <Page crumb={crumb} title={`Hit list of ${name}`} actions={actions}>
        <Panel>
          <EmptyState icon={ListChecks} title="List all that upstream offers" action={seedButton}>
            Start from its OpenAPI or AsyncAPI document, a list, or its MQTT topics. Then keep each channel, or drop it
            with a reason.
          </EmptyState>
        </Panel>
      </Page>
    )
  }
  const lead = (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
      <span className="min-w-0 wrap-anywhere">Drawn from {hitList.index}</span>
      {!(start.source.hitList && start.source.owner) && (
        <NameSelect
          aria-label="Owner"
          names={names.teams}
          none="No owner"
          value={source.owner ?? ''}
          onChange={({ target }) => edit(() => ({ owner: target.value || undefined }))}
        />
      )}
      <ExportButtons name={name} hitList={hitList} />
      {isEdited && (
        <ConfirmButton
          isSmall
          tone="ghost"
          label="Discard draft"
          title="Discard the draft?"
          description="The decisions and samples that are in no proposal are lost."
          confirm="Discard"
          onConfirm={async () => discard()}
        />
      )}
    </div>
  )
  return (
    <Page crumb={crumb} title={`Hit list of ${name}`} lead={lead} actions={actions}>
      <ErrorNote error={audit.error} />
      {hitList.reseedEvery && reseeding?.failure && (
        <Callout tone="warn">
          The index could not be read on {reseeding.at.slice(0, 10)}. {reseeding.failure}
        </Callout>
      )}
      <Coverage rows={hitList.rows} fields={audit.data?.coverage} />
      <DecisionTable
        source={source}
        rows={hitList.rows}
        audit={audit.data}
        onChange={(ids, update, drafted) =>
          edit(
            ({ hitList: held = hitList }) => ({
              hitList: { ...held, rows: held.rows.map((row) => (ids.has(row.id) ? update(row) : row)) },
            }),
            drafted,
          )
        }
      />
      {findings.length > 0 && (
        <Panel title="Findings" count={findings.length}>
          <FindingList findings={findings} showsResource />
        </Panel>
      )}
    </Page>
  )
}
