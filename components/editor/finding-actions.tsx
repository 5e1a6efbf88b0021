'use client'

import { useMutation } from '@tanstack/react-query'
import { ListChecks, Route, WandSparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { api } from '@/lib/client/hooks'
import { applyEdits } from '@/lib/formats/text-lines'
import { isBlocking } from '@/lib/model/finding'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import { type EditorFinding, type Place, placeOf, type Subject } from './documents'
import type { Checks } from './use-checks'
import type { EditDraft } from './use-edit-draft'
import { isBreak } from './verdict'

const REHEARSAL_HINT = '# rehearsal: https://… # Its trial run outside production.\n'
const ASK_FOR_A_PLAN = ['evolution/migration-plan', 'topic/key-stable']
const WRAPS = 'h-auto min-h-7 max-w-full py-1 text-left whitespace-normal!'

interface Surroundings {
  subject: Subject
  draft: EditDraft
  checks: Checks
  show(place: Place): void
  /** Absent for someone who cannot propose. */
  onMove?(schema: Schema): void
}

/** Each way forward is offered once, on the first finding that it would settle. */
function waysForward({ findings }: Checks): { move?: EditorFinding; plan?: EditorFinding } {
  const own = findings.filter((finding) => isBlocking(finding) && !finding.resource)
  const breaks = own.filter(isBreak)
  const altered = own.find(({ rule }) => rule === 'evolution/rename-or-retype')
  // What is wrong with a plan is told on the plan as a whole.
  const unplanned = own.find(({ rule, pointer, within }) => ASK_FOR_A_PLAN.includes(rule) && (within || pointer))
  return { move: breaks[0] ?? altered, plan: unplanned ?? (breaks.length > 0 ? undefined : altered) }
}

/** The buttons under a finding. */
export function useFindingActions({
  subject,
  draft,
  checks,
  show,
  onMove,
}: Surroundings): (finding: EditorFinding) => ReactNode {
  const resource = checks.local?.resources?.[0]
  const { move, plan } = waysForward(checks)
  const planning = useMutation({
    mutationFn: (changed: Resource) =>
      api('POST /drafts/migration-plan', { resource: changed, proposal: subject.proposal?.id }),
    onSuccess({ yaml }) {
      draft.change({ plan: yaml + REHEARSAL_HINT })
      show({ document: 'plan' })
    },
  })

  return function actionsFor(finding) {
    const { isStale, quickFixes = [] } = finding
    const place = placeOf(finding)
    const buttons = [
      ...(place && !isStale ? quickFixes : []).map(({ title, edits }) => (
        <Button
          key={title}
          isSmall
          className={WRAPS}
          onClick={() => {
            // Its offsets hold only in the text that was checked.
            if (!place || !checks.isCurrent) return
            draft.change({ [place.document]: applyEdits(draft.texts[place.document] ?? '', edits) })
            show(place)
          }}
        >
          <WandSparkles className="text-accent" />
          {title}
        </Button>
      )),
      finding === plan && resource && (
        <Button key="plan" isSmall isBusy={planning.isPending} onClick={() => planning.mutate(resource)}>
          <ListChecks />
          {draft.texts.plan === undefined ? 'Add a migration plan' : 'Draft the plan again'}
        </Button>
      ),
      finding === plan && planning.error && <ErrorNote key="failure" error={planning.error} />,
      finding === move && onMove && resource?.kind === 'Schema' && subject.published && (
        <Button key="move" isSmall onClick={() => checks.isCurrent && onMove(resource)}>
          <Route />
          Move it to a new channel version
        </Button>
      ),
    ].filter(Boolean)
    return buttons.length > 0 ? buttons : undefined
  }
}
