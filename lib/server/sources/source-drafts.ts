import * as z from 'zod'
import { name } from '@/lib/model/kinds/common'
import { resource } from '@/lib/model/resource'
import { channelAnswers } from '@/lib/review/guides/new-channel'
import { draftGroupChannel, draftRowEvent, rowEventAnswers } from '@/lib/review/guides/source-events'
import { eventsOfSource } from '@/lib/sources/membership'
import { demandNewNames, draftEdits, onTopOf } from '../proposals/draft'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { rowNumber } from '../views/inputs'

const draftOfSource = { name, edits: draftEdits, proposal: rowNumber.optional().describe('On top of this proposal.') }

export const auditSource = defineUseCase({
  summary: "What the rules find in a source with some edits, and which of its samples' fields are modelled",
  permission: 'read',
  input: z.strictObject(draftOfSource),
  output: z.object({
    findings: findings.describe('Without those that say only that a row is undecided, or has no sample.'),
    coverage: z.array(z.object({ id: z.string(), fields: z.int(), unmodelled: z.array(z.string()) })),
    events: z.array(z.object({ name: z.string(), group: z.string().optional() })),
    reseeding: z.object({ at: z.string(), failure: z.string().optional() }).optional(),
  }),
  async run({ name: source, edits, proposal }, call) {
    const audit = await call.engine.run('auditSource', { ...(await onTopOf(call, proposal, edits)), source })
    const last = await call.db.reseeding.findUnique({ where: { source } })
    return { ...audit, reseeding: last ? { at: last.at.toISOString(), failure: last.failure ?? undefined } : undefined }
  },
})

export const draftEventOfRow = defineUseCase({
  summary: "Draft a row's event, JSON Structure schema and Avro twin from its documentation and samples",
  permission: 'read',
  input: rowEventAnswers,
  output: z.object({
    resources: z.array(resource),
    keys: z.array(z.string()).describe('The fields that could be its key.'),
  }),
  run(answers, { snapshot: { catalog } }) {
    if (!answers.row.samples?.length && !answers.row.documented?.length)
      throw new Refusal('invalid', 'Nothing is known of its fields yet. Take a sample first.')
    const drafted = draftRowEvent(answers)
    demandNewNames(catalog, drafted.resources)
    return drafted
  },
})

export const draftChannelOfGroup = defineUseCase({
  summary: "Draft a Kafka or an MQTT channel for one group of a source's events",
  permission: 'read',
  input: channelAnswers.extend({ ...draftOfSource, group: z.string().optional() }),
  output: z.object({ resource }),
  async run(answers, call) {
    const { edits } = await onTopOf(call, answers.proposal, answers.edits)
    const catalog = call.snapshot.catalog.apply(edits)
    const source = found(catalog.get('Source', answers.name), `Source named "${answers.name}"`)
    const { protocol } = found(catalog.get('Broker', answers.broker), `Broker named "${answers.broker}"`)
    const events = eventsOfSource(catalog, source).filter(({ group }) => group === answers.group)
    if (protocol !== 'kafka' && protocol !== 'mqtt') throw new Refusal('invalid', 'Choose a Kafka or an MQTT broker.')
    if (events.length === 0) throw new Refusal('invalid', 'That group has no events.')
    demandNewNames(catalog, [{ kind: 'Channel', name: answers.channel }])
    return { resource: draftGroupChannel(answers, protocol === 'kafka', events) }
  },
})
