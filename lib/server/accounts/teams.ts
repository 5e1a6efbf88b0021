import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { editOf, effectiveEdits } from '@/lib/model/edit'
import { team, type Team } from '@/lib/model/kinds/team'
import { commit } from '../catalog/commit'
import type { Write } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { done } from '../views/inputs'

/** Notes when people gain a team, so that a proposal can show an approver whose right is newer than itself. */
export async function noteNewMembers({ tx, at }: Write, before: Catalog, teams: readonly Team[]): Promise<void> {
  const added = (key: 'members' | 'groups'): string[] =>
    teams.flatMap((next) => next[key]?.filter((item) => !before.get('Team', next.name)?.[key]?.includes(item)) ?? [])
  if (teams.length === 0) return
  const where = { OR: [{ email: { in: added('members') } }, { groups: { hasSome: added('groups') } }] }
  await tx.user.updateMany({ where, data: { rightsGrantedAt: at } })
}

/** An admin changes teams directly, through the same write path and into the same ledger as everything else. */
function commitTeams<Result>(
  call: Call,
  teamsIn: (catalog: Catalog) => Team[],
  finish: (write: Write) => Promise<Result>,
): Promise<Result> {
  return commit(call, call.actor.id, ({ catalog }) => {
    const teams = teamsIn(catalog)
    return {
      edits: effectiveEdits(catalog, teams.map(editOf)),
      authorise: () => ({ mode: 'direct', authors: [call.actor.id], approvers: [] }),
      async finish(write) {
        await noteNewMembers(write, catalog, teams)
        return finish(write)
      },
    }
  })
}

/** Makes an address a member of exactly these teams, or with none given leaves its teams alone. */
export function commitMembership<Result>(
  call: Call,
  address: string | null,
  names: readonly string[] | undefined,
  finish: (write: Write) => Promise<Result>,
): Promise<Result> {
  const teamsIn = (catalog: Catalog): Team[] => {
    if (!address || !names) return []
    for (const name of names) found(catalog.get('Team', name), `Team named "${name}"`)
    return catalog.all('Team').flatMap((held) => {
      const { members = [] } = held
      if (members.includes(address) === names.includes(held.name)) return []
      return {
        ...held,
        members: names.includes(held.name) ? [...members, address] : members.filter((member) => member !== address),
      }
    })
  }
  return commitTeams(call, teamsIn, finish)
}

const teamInput = team.omit({ kind: true, owner: true })

export const createTeam = defineUseCase({
  summary: 'Create a team',
  permission: 'administer',
  input: teamInput,
  output: done,
  run: (input, call) =>
    commitTeams(
      call,
      (catalog) => {
        if (catalog.get('Team', input.name))
          throw new Refusal('conflict', `There is already a team named "${input.name}".`)
        return [{ kind: 'Team', ...input }]
      },
      async () => ({}),
    ),
})

export const updateTeam = defineUseCase({
  summary: "Change a team's members, groups, description or where it is notified",
  permission: 'administer',
  input: teamInput,
  output: done,
  run: (input, call) =>
    commitTeams(
      call,
      (catalog) => [{ ...found(catalog.get('Team', input.name), `Team named "${input.name}"`), ...input }],
      async () => ({}),
    ),
})

export const listTeams = defineUseCase({
  summary: 'Every team',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({ teams: z.array(team) }),
  run: (_, { snapshot }) => ({ teams: snapshot.catalog.all('Team').toSorted((a, b) => a.name.localeCompare(b.name)) }),
})
