import { spend } from '../budget'
import type { Automaton, State } from './automaton'
import { ALWAYS, NEVER, TOO_INTRICATE } from './terms'

export interface Verdict {
  automaton: Automaton
  accepts: boolean
}

interface Joint {
  states: State[]
  edges?: Map<Joint, number>
}

interface Trail {
  code: number
  before?: Trail
}

const READABLE = Array.from(
  'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-_.:/@+ !"#$%&\'()*,;<=>?[\\]^`{|}~é中',
  (character) => character.charCodeAt(0),
)
const AFTER_SURROGATES = 0xe000

/** One character for each way in which the automata can tell characters apart, the most readable first. */
function alphabetOf(verdicts: readonly Verdict[]): number[] {
  const cuts = verdicts.flatMap(({ automaton }) => automaton.cuts)
  const isSurrogate = (code: number): boolean => code >= 0xd800 && code < AFTER_SURROGATES
  const candidates = [...READABLE, AFTER_SURROGATES, ...cuts.filter((code) => !isSurrogate(code)), ...cuts]
  const bySignature = new Map<string, number>()
  spend(candidates.length * verdicts.length, TOO_INTRICATE)
  for (const code of candidates) {
    const signature = verdicts.map(({ automaton }) => automaton.classOf(code)).join()
    if (!bySignature.has(signature)) bySignature.set(signature, code)
  }
  return [...bySignature.values()]
}

function spell(end: Trail | undefined): string {
  const characters: string[] = []
  for (let trail = end; trail; trail = trail.before) characters.push(String.fromCodePoint(trail.code))
  return characters.reverse().join('')
}

/** The shortest string of such a length on which every automaton gives its verdict. Absent when there is none. */
export function commonString(verdicts: readonly Verdict[], minLength: number, maxLength: number): string | undefined {
  const alphabet = alphabetOf(verdicts)
  const joints = new Map<string, Joint>()
  const edgesOf = ({ states }: Joint): Map<Joint, number> => {
    const edges = new Map<Joint, number>()
    spend(alphabet.length * (verdicts.length + 2), TOO_INTRICATE)
    for (const code of alphabet) {
      const next = verdicts.map(({ automaton }, index) => automaton.next(states[index] ?? automaton.start, code))
      if (verdicts.some(({ accepts }, index) => next[index]?.term === (accepts ? NEVER : ALWAYS))) continue
      const key = next.map(({ id }) => id).join()
      let joint = joints.get(key)
      if (!joint) joints.set(key, (joint = { states: next }))
      if (!edges.has(joint)) edges.set(joint, code)
    }
    return edges
  }
  const isGoal = ({ states }: Joint): boolean =>
    verdicts.every(({ automaton, accepts }, index) => automaton.accepts(states[index] ?? automaton.start) === accepts)

  // Once strings are long enough, a second visit to a joint state can lead to nothing new.
  const visited = new Set<Joint>()
  let layer = new Map<Joint, Trail | undefined>([[{ states: [] }, undefined]])
  for (let length = 0; length <= maxLength && layer.size > 0; length++) {
    const following = new Map<Joint, Trail>()
    for (const [joint, trail] of layer) {
      if (length >= minLength) {
        if (visited.has(joint)) continue
        if (isGoal(joint)) return spell(trail)
        visited.add(joint)
      }
      for (const [next, code] of (joint.edges ??= edgesOf(joint))) {
        if (!following.has(next)) following.set(next, { code, before: trail })
      }
      spend(joint.edges.size + 1, TOO_INTRICATE)
    }
    layer = following
  }
  return undefined
}
