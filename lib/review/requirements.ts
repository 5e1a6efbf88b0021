import { isBlocking } from '@/lib/model/finding'
import { type ResourceKey, splitKey } from '@/lib/model/keys'
import { allOf, counted, oneOf } from '@/lib/model/prose'
import { can, type RoleHolder } from '@/lib/model/roles'
import type { Assessment } from './assess'
import type { SignOff } from './sign-offs'

/** A user, with the rights that they hold now. */
export interface Reviewer extends RoleHolder {
  id: string
  name: string
  teams: readonly string[]
}

/** A user's latest vote on the revision under review. */
export interface Vote {
  userId: string
  verdict: 'approve' | 'request-changes'
  /** The protected fields that they signed by name. */
  fields: readonly string[]
}

export interface ReviewState {
  assessment: Pick<Assessment, 'changes' | 'findings' | 'signOffs'>
  /** Everyone whose account is active. */
  users: readonly Reviewer[]
  authorIds: ReadonlySet<string>
  votes: readonly Vote[]
  /** Resources that were published anew after the revision was written. */
  staleKeys: readonly ResourceKey[]
  fallbackTeam?: string
  /** The policy's deadline has passed, so the fallback team may sign for any team. */
  isEscalated: boolean
  /** Two people have declared an emergency. */
  isEmergency?: boolean
}

/** One line of the answer to "may this be published?". */
export interface Requirement {
  id: string
  label: string
  met: boolean
  reasons: readonly string[]
  /** What is missing, and who can supply it. Absent once it is met. */
  missing?: string
  field?: string
  signedBy: string[]
  /** Those who could still sign it. */
  waitingFor: string[]
}

const MOST_NAMED = 5

export function signOffLabel({ from, team, field, count }: SignOff): string {
  const approvals = count === 1 ? 'Approval' : `${count} approvals`
  if (from === 'team') return `${approvals} from ${team}`
  if (from === 'anyone') return `${approvals} from any approver`
  if (from === 'admin') return 'Approval from an admin who is an approver'
  return field
    ? `Security sign-off on "${field.slice(field.lastIndexOf('#') + 1)}"`
    : 'Approval from a security approver'
}

function signersOf(signOff: SignOff, state: ReviewState): Reviewer[] {
  const { from, team, count } = signOff
  const approvers = state.users.filter((user) => can(user, 'approve') && !state.authorIds.has(user.id))
  if (from === 'anyone') return approvers
  if (from !== 'team') return approvers.filter(({ roles }) => roles.includes(from))
  const membersOf = (name?: string): Reviewer[] => approvers.filter(({ teams }) => teams.some((own) => own === name))
  const owners = membersOf(team)
  return owners.length < count || state.isEscalated
    ? [...new Set([...owners, ...membersOf(state.fallbackTeam)])]
    : owners
}

function signOffRequirement(signOff: SignOff, state: ReviewState): Requirement {
  const { id, field, count, reasons, indispensable } = signOff
  const approvals = state.votes.filter(
    ({ verdict, fields }) => verdict === 'approve' && (!field || fields.includes(field)),
  )
  const signers = signersOf(signOff, state)
  const signed = signers.filter((user) => approvals.some(({ userId }) => userId === user.id))
  const waiting = signers.filter((user) => !signed.includes(user))
  const met = signed.length >= count || (!!state.isEmergency && !indispensable)
  const names = waiting.map(({ name }) => name)
  const missing =
    signers.length < count
      ? 'Too few people who did not write it hold that right. An admin can grant it.'
      : `${oneOf(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), 'others'] : names)} can give it.`
  return {
    id,
    label: signOffLabel(signOff),
    met,
    reasons,
    field,
    missing: met ? undefined : missing,
    signedBy: signed.map((user) => user.id),
    waitingFor: met ? [] : waiting.map((user) => user.id),
  }
}

function condition(id: string, label: string, missing: string | false, reasons: string[] = []): Requirement {
  return { id, label, met: !missing, missing: missing || undefined, reasons, signedBy: [], waitingFor: [] }
}

/** A proposal may be published when each of these is met. */
export function requirementsOf(state: ReviewState): Requirement[] {
  const { assessment, staleKeys, votes } = state
  const blocking = assessment.findings.filter((finding) => isBlocking(finding) && !finding.clearedBy)
  const stale = allOf(staleKeys.map((key) => splitKey(key).name))
  const signers = new Set(assessment.signOffs.flatMap((signOff) => signersOf(signOff, state)))
  const objectors = [...signers].filter(({ id }) =>
    votes.some((vote) => vote.userId === id && vote.verdict !== 'approve'),
  )

  return [
    condition(
      'findings',
      'No blocking findings',
      blocking.length > 0 &&
        `An author has to fix ${counted(blocking.length, 'finding')}, or ask for a waiver where the rule allows one.`,
      blocking.map(({ rule, message }) => `${rule}: ${message}`),
    ),
    ...(stale
      ? [
          condition(
            'current',
            'Up to date',
            `${stale} changed after this was written. Any author can rebase it. Until then, what conflicts shows as undone.`,
          ),
        ]
      : []),
    ...(assessment.changes.length === 0
      ? [condition('changes', 'Changes something', 'The catalog already says all of this.')]
      : []),
    ...assessment.signOffs.map((signOff) => signOffRequirement(signOff, state)),
    ...(objectors.length > 0 && !state.isEmergency
      ? [
          condition(
            'objections',
            'No request for changes',
            `${allOf(objectors.map(({ name }) => name))} asked for changes.`,
          ),
        ]
      : []),
  ]
}

/** Whether a sign-off of this proposal is theirs to give. */
export function isAskedToSign(userId: string, state: ReviewState): boolean {
  return state.assessment.signOffs.some((signOff) => signersOf(signOff, state).some(({ id }) => id === userId))
}
