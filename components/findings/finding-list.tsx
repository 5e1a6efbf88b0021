import { CircleX, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import type { Finding } from '@/lib/model/finding'
import { counted } from '@/lib/model/prose'
import { WitnessView } from './witness'

const SEVERITIES = {
  error: { icon: CircleX, className: 'text-bad' },
  warning: { icon: TriangleAlert, className: 'text-warn' },
  info: { icon: Info, className: 'text-muted' },
}
const STATUSES = { baseline: 'Baseline', waived: 'Waived', observed: 'Observed only', signed: 'Signed off' }
const MOST_SHOWN = 100

interface FindingOptions {
  /** For a list that spans resources. */
  showsResource?: boolean
  actionsFor?(finding: Finding): ReactNode
  /** Makes a finding's line a way to get there. */
  onShow?(finding: Finding): void
}

function affectedText({ service, team, sinks = [] }: NonNullable<Finding['affects']>[number]): string {
  return `${service}${team ? ` (${team})` : ''}${sinks.length > 0 ? ` → ${sinks.join(', ')}` : ''}`
}

/** The place, the consequence, the proof and the way out. */
export function FindingView({
  finding,
  showsResource,
  actionsFor,
  onShow,
}: FindingOptions & { finding: Finding }): ReactNode {
  const { rule, severity, status, message, fix, witness, affects, resource, file, line, column } = finding
  const { icon: Icon, className } = SEVERITIES[severity]
  const actions = actionsFor?.(finding)
  return (
    <div className="flex gap-2.5 font-sans text-sm wrap-anywhere">
      <Icon role="img" aria-label={severity} className={`mt-0.5 ${className}`} />
      <div className="min-w-0 flex-1 space-y-1.5">
        <p>{message}</p>
        {witness && <WitnessView witness={witness} />}
        {!!affects?.length && (
          <p className="text-muted">
            <span className="text-ink font-medium">Affects</span> {affects.map(affectedText).join('; ')}
          </p>
        )}
        {fix && (
          <p className="text-muted">
            <span className="text-ink font-medium">Fix</span> {fix}
          </p>
        )}
        <div className="text-muted flex flex-wrap items-center gap-x-3 gap-y-1 text-xs/5">
          {/^(file|xregistry)\//.test(rule) ? (
            <span className="font-mono">{rule}</span>
          ) : (
            <Link href={`/rules#${rule}`} className="hover:text-accent font-mono hover:underline">
              {rule}
            </Link>
          )}
          {file && <span className="font-mono">{[file, line, column].filter(Boolean).join(':')}</span>}
          {!file &&
            line !== undefined &&
            (onShow && !resource ? (
              <button type="button" className="text-accent hover:underline" onClick={() => onShow(finding)}>
                Go to line {line}
              </button>
            ) : (
              <span>line {line}</span>
            ))}
          {showsResource && resource && <ResourceLink to={resource} />}
          {status && <Badge tone={status === 'signed' ? 'good' : 'neutral'}>{STATUSES[status]}</Badge>}
        </div>
        {actions && <div className="flex flex-wrap gap-1.5 empty:hidden">{actions}</div>}
      </div>
    </div>
  )
}

export function FindingList({ findings, ...options }: FindingOptions & { findings: readonly Finding[] }): ReactNode {
  const order = Object.keys(SEVERITIES)
  const worstFirst = findings.toSorted(
    (first, second) => order.indexOf(first.severity) - order.indexOf(second.severity),
  )
  return (
    <ul className="divide-y">
      {worstFirst.slice(0, MOST_SHOWN).map((finding, index) => (
        <li key={index} className="px-4 py-3">
          <FindingView finding={finding} {...options} />
        </li>
      ))}
      {findings.length > MOST_SHOWN && (
        <li className="text-muted px-4 py-3 text-sm">And {counted(findings.length - MOST_SHOWN, 'more finding')}.</li>
      )}
    </ul>
  )
}
