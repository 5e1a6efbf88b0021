import { ChevronRight, UserCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { FindingList } from '@/components/findings/finding-list'
import { introducedOf } from '@/components/findings/introduced'
import { FieldChangeList, SettingChangeList } from '@/components/review/field-changes'
import { ROLLOUT_SENTENCES, VersionVerdicts } from '@/components/review/version-verdicts'
import { Nothing } from '@/components/ui/panel'
import { keyOf } from '@/lib/model/keys'
import { signOffLabel } from '@/lib/review/requirements'
import { type EditorFinding, type Place, placeOf } from './documents'
import type { Checks } from './use-checks'

interface SectionProps {
  title: string
  count: number
  isFolded?: boolean
  children: ReactNode
}

/** One with nothing in it is left out. */
function Section({ title, count, isFolded, children }: SectionProps): ReactNode {
  if (count === 0) return null
  return (
    <details open={!isFolded} aria-label={title} className="group border-b">
      <summary className="hover:bg-subtle flex h-9 list-none items-center gap-1.5 px-4 text-xs font-semibold -outline-offset-2">
        {title}
        <span className="text-muted font-normal tabular-nums">{count.toLocaleString('en-GB')}</span>
        <ChevronRight className="text-muted ml-auto size-3.5! transition group-open:rotate-90" />
      </summary>
      <div className="-mt-1 pb-1">{children}</div>
    </details>
  )
}

export interface CheckPanelProps {
  checks: Checks
  actionsFor(finding: EditorFinding): ReactNode
  show(place: Place): void
}

export function CheckPanel({ checks, actionsFor, show }: CheckPanelProps): ReactNode {
  const { local, assessment, findings, isChanged } = checks
  const { signOffs = [], consumers = [], newlyFailing = [] } = assessment ?? {}
  const introduced = introducedOf(findings)
  const baseline = findings.filter(({ status }) => status === 'baseline')
  const own = local?.resources && keyOf(local.resources[0])
  const assessed = assessment?.changes.find(({ key }) => key === own)
  const settings = assessed?.settings ?? []
  const schema = local?.schema?.isUsable && (isChanged || assessment) ? local.schema : undefined
  const versions = schema?.versions ?? []
  // Only the server's list has the tags that the settings give.
  const fields = (checks.isBusy || checks.error ? schema : (assessed ?? schema))?.fields ?? []
  function onShow(finding: EditorFinding): void {
    const place = placeOf(finding)
    if (place) show(place)
  }

  return (
    <>
      <Section title="Findings" count={introduced.length}>
        <FindingList findings={introduced} showsResource actionsFor={actionsFor} onShow={onShow} />
      </Section>
      <Section title="What changes" count={fields.length + settings.length}>
        <div className="divide-y">
          {fields.length > 0 && <FieldChangeList changes={fields} />}
          {settings.length > 0 && <SettingChangeList changes={settings} />}
        </div>
      </Section>
      <Section title="Earlier versions" count={versions.length}>
        <p className="px-4 py-1 text-sm">{schema && ROLLOUT_SENTENCES[schema.rollout]}</p>
        <VersionVerdicts versions={versions} />
      </Section>
      <Section title="Would newly fail under this policy" count={newlyFailing.length}>
        <FindingList findings={newlyFailing} showsResource />
      </Section>
      <Section title="Who has to sign" count={signOffs.length}>
        <ul>
          {signOffs.map((signOff) => (
            <li key={signOff.id} className="flex gap-2.5 px-4 py-1.5 text-sm wrap-anywhere">
              <UserCheck className="text-muted mt-0.5" />
              <div>
                {signOffLabel(signOff)}
                <p className="text-muted text-xs">{signOff.reasons[0]}</p>
              </div>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Consumers" count={consumers.length}>
        <div className="space-y-1.5 px-4 py-1.5 text-sm">
          {consumers.map(({ service, team, sinks = [] }) => (
            <div key={service}>
              <ResourceLink to={`Service/${service}`} note={team} />
              {sinks.length > 0 && (
                <p className="text-muted pl-5 text-xs wrap-anywhere">Writes to {sinks.join(', ')}</p>
              )}
            </div>
          ))}
        </div>
      </Section>
      <Section title="Already so, and not blocking" count={baseline.length} isFolded>
        <FindingList findings={baseline} showsResource actionsFor={actionsFor} onShow={onShow} />
      </Section>
      {!isChanged && !assessment && (
        <Nothing>Findings appear here as you edit, with what changes, whom it affects and who has to sign.</Nothing>
      )}
    </>
  )
}
