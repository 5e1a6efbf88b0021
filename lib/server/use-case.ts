import type { z } from 'zod'
import { oneOf } from '@/lib/model/prose'
import { disguiseProtoKeys, restoreProtoKeys, restoreProtoName } from '@/lib/model/proto-key'
import { can, type Permission, ROLE_LABELS, rolesWith } from '@/lib/model/roles'
import type { Account } from './accounts/account'
import type { Snapshot } from './catalog/store'
import type { Context } from './context'
import type { Invitation } from './database/generated/client'
import { Refusal } from './refusal'

export interface Progress {
  step: string
  done: number
  total: number
}

/** Who a credential says is calling. An invitation's link is a credential for accepting it, and for nothing else. */
export interface Caller {
  actor?: Account
  invitation?: Invitation
  /** Whether they signed in, and did not present a token. */
  isInteractive?: boolean
  /** The catalog from which the actor's teams were read. */
  snapshot?: Snapshot
}

type Requirement = Permission | 'invited'

export type Call<Needs extends Requirement = Permission> = Context &
  Pick<Caller, 'isInteractive'> &
  (Needs extends 'invited' ? { invitation: Invitation } : { actor: Account }) & {
    /** The catalog as it stood when the call began. */
    snapshot: Snapshot
    report(progress: Progress): void
  }

export interface UseCase<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Needs extends Requirement = Requirement,
> {
  summary: string
  permission: Needs
  input: Input
  output: Output
  /** Its input holds files, and may be as large as an upload. */
  takesFiles?: true
  run(input: z.output<Input>, call: Call<Needs>): Promise<z.output<Output>> | z.output<Output>
}

export function defineUseCase<Input extends z.ZodObject, Output extends z.ZodType, Needs extends Requirement>(
  useCase: UseCase<Input, Output, Needs>,
): UseCase<Input, Output, Needs> {
  return useCase
}

/** The one permission check. */
export function demand(permission: Requirement, { actor, invitation }: Caller): void {
  if (permission === 'invited') {
    if (!invitation)
      throw new Refusal('unauthenticated', 'This link has been used, or has run out. An admin can make a new one.')
    return
  }
  if (!actor) throw new Refusal('unauthenticated', 'Sign in, or send a valid token as "Authorization: Bearer TOKEN".')
  if (can(actor, permission)) return
  if (actor.kind === 'service' && !can({ kind: 'service', roles: rolesWith(permission) }, permission)) {
    throw new Refusal('forbidden', 'A service token cannot sign. A person has to.')
  }
  const roles = oneOf(rolesWith(permission).map((role) => ROLE_LABELS[role].toLowerCase()))
  throw new Refusal('forbidden', `This takes the role ${roles}. An admin can grant it.`)
}

/** The only way to run a use case. The input is read after the permission check, so that no stranger costs a parse. */
export async function perform(
  useCase: UseCase,
  context: Context,
  caller: Caller,
  readInput: () => unknown,
  report: Call['report'] = () => undefined,
): Promise<unknown> {
  demand(useCase.permission, caller)
  const input = useCase.input.safeParse(disguiseProtoKeys(await readInput()))
  if (!input.success) {
    const issues = input.error.issues
      .slice(0, 5)
      .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    throw new Refusal('invalid', restoreProtoName(issues.join('; ')))
  }
  const snapshot = caller.snapshot ?? (await context.store.current())
  return useCase.run(restoreProtoKeys(input.data), { ...context, ...caller, snapshot, report } as Call<Requirement>)
}
