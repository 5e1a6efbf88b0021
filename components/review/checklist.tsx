import { CircleCheck, CircleDashed, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Disclosure } from '@/components/ui/disclosure'
import { allOf } from '@/lib/model/prose'
import { nameIn, type Proposal } from './proposal'

const MOST_REASONS = 20

export function Checklist({ proposal }: { proposal: Proposal }): ReactNode {
  return (
    <ul aria-label="Checklist" className="divide-y">
      {proposal.requirements.map(({ id, label, met, missing, reasons, signedBy, waitingFor }) => {
        const isSignOff = proposal.assessment.signOffs.some((signOff) => signOff.id === id)
        const [Icon, state, tone] = met
          ? [CircleCheck, 'Met', 'text-good']
          : waitingFor.length > 0
            ? [CircleDashed, 'Waiting', 'text-warn']
            : [CircleX, 'Not met', 'text-bad']
        return (
          <li key={id} className="flex gap-2.5 px-4 py-2.5 text-sm wrap-anywhere">
            <Icon role="img" aria-label={state} className={`mt-0.5 ${tone}`} />
            <div className="min-w-0 space-y-0.5">
              <p className="font-medium">{label}</p>
              {signedBy.length > 0 && <p>Signed by {allOf(signedBy.map((user) => nameIn(proposal, user)))}.</p>}
              {met && isSignOff && signedBy.length === 0 && <p>Passed over in an emergency.</p>}
              {missing && <p>{missing}</p>}
              {isSignOff && (
                <Disclosure label="Why" className="text-muted space-y-1 text-xs">
                  {reasons.slice(0, MOST_REASONS).map((reason) => (
                    <p key={reason}>{reason}</p>
                  ))}
                  {reasons.length > MOST_REASONS && <p>And {reasons.length - MOST_REASONS} more.</p>}
                </Disclosure>
              )}
            </div>
          </li>
        )
      })}
    </ul>
  )
}
