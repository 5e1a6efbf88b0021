import * as z from 'zod'
import { editOf } from '@/lib/model/edit'
import { name } from '@/lib/model/kinds/common'
import { counted } from '@/lib/model/prose'
import { transact } from '../ledger/transact'
import { storedEditOf } from '../proposals/revision'
import { prepareRevision, saveProposal } from '../proposals/save-revision'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { line } from '../views/inputs'
import { liveBrokers } from './live-brokers'

const DESCRIPTION =
  'Discovery drafted this from what runs on the broker. What it already violates enters the baseline. Check that it is yours, and leave out what is not.'

export const discoverBroker = defineUseCase({
  summary:
    'Draft the channels, events and services that a broker has and the catalog lacks, as a proposal for each team',
  permission: 'administer',
  input: z.strictObject({
    name,
    assign: z
      .array(z.strictObject({ pattern: line, team: name }))
      .max(1000)
      .default([])
      .describe('The team for each topic and group. * stands for any text, and the first match wins.'),
    otherwise: name
      .optional()
      .describe("For what matches none and has no subject with an owner. The default is the broker's owner."),
    isPreview: z.boolean().default(false).describe('Only count, and open nothing.'),
  }),
  output: z.object({
    teams: z.array(
      z.object({
        team: z.string().optional(),
        channels: z.int(),
        events: z.int(),
        services: z.int(),
        proposal: z.int().optional(),
        wasOpen: z.boolean().describe('An earlier proposal is still open, and is left as it is.'),
      }),
    ),
    deferred: z.int().describe("Reads of another team's new channel, which a run after its publication drafts."),
  }),
  async run({ name: broker, assign, otherwise, isPreview }, call) {
    const { db, engine, snapshot } = call
    const { catalog } = snapshot
    const { seen, unknown, connection } = found((await liveBrokers(db, catalog)).get(broker), `connection to ${broker}`)
    if (!seen) throw new Refusal('unavailable', `The state of ${broker} is unknown. ${unknown?.reason}`)
    const stranger = [...assign.map(({ team }) => team), otherwise].find((team) => team && !catalog.get('Team', team))
    if (stranger) throw new Refusal('invalid', `There is no team "${stranger}".`)

    const assignments = { patterns: assign, otherwise: otherwise ?? catalog.get('Broker', broker)?.owner }
    const { drafts, deferred } = await engine.run('discover', {
      broker,
      round: seen.round,
      ignored: connection.ignored,
      assignments,
    })
    const teams = []
    for (const [team, resources] of drafts) {
      call.report({ step: 'Opening proposals', done: teams.length, total: drafts.size })
      const countOf = (kind: string): number => resources.filter((resource) => resource.kind === kind).length
      const branch = `discovery/${broker}/${team ?? '-'}`
      // Its team may have worked on it.
      const open = await db.proposal.findFirst({
        where: { state: 'open', branch, repository: null },
        select: { id: true },
      })
      let proposal = open?.id
      if (!open && !isPreview) {
        const edits = resources.map(editOf)
        const prepared = await prepareRevision(call, snapshot, {
          edits,
          discovered: edits.map((edit) => storedEditOf(catalog, edit)),
        })
        const title = `Adopt ${counted(resources.length, 'resource')} found on ${broker}${team ? ` for ${team}` : ''}`
        proposal = await transact(call, call.actor.id, (write) =>
          saveProposal(call, write, { title, description: DESCRIPTION, branch }, prepared),
        )
      }
      teams.push({
        team,
        channels: countOf('Channel'),
        events: countOf('Event'),
        services: countOf('Service'),
        proposal,
        wasOpen: Boolean(open),
      })
    }
    return { teams, deferred: deferred.length }
  },
})
