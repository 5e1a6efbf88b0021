import type { Rollout } from '@/lib/formats/history'
import { at, defineRule } from '../rule'

const ROLLOUT_PHRASES: Record<Rollout, string> = {
  'any-order': 'producers and consumers deploy in any order',
  'consumers-first': 'consumers deploy first',
  'producers-first': 'producers deploy first',
  none: 'no order of deployment is safe',
}

export const rolloutOrder = defineRule({
  id: 'evolution/rollout-order',
  requires: 'The order of deployment, which is filled in for the author, agrees with the directions that are proved.',
  why: 'A compatible change still breaks when the wrong side deploys first.',
  *checkChange({ schemaSteps, statedRollout }) {
    for (const { to, comparison } of schemaSteps) {
      const stated = statedRollout.get(to.name)
      const proved = comparison?.rollout
      if (!stated || !proved || stated === proved || proved === 'none') continue
      if (proved === 'any-order' && stated !== 'none') continue
      yield {
        at: at(to),
        about: stated,
        message: `The proposal says that ${ROLLOUT_PHRASES[stated]}, but ${to.name} is safe only if ${ROLLOUT_PHRASES[proved]}.`,
        fix: `State ${proved}, or leave the order to be filled in.`,
      }
    }
  },
})
