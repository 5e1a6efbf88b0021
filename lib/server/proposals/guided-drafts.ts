import * as z from 'zod'
import { editOf, effectiveEdits } from '@/lib/model/edit'
import type { Resource } from '@/lib/model/resource'
import { entriesOf } from '@/lib/model/topology'
import { assignmentAnswers, draftAssignment as assigned } from '@/lib/review/guides/assignment'
import { draftNewConsumer, newConsumerAnswers } from '@/lib/review/guides/new-consumer'
import { draftNewEvent, newEventAnswers } from '@/lib/review/guides/new-event'
import { found, Refusal } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { assessment } from '../views/engine'
import { demandNewNames, draftEdits } from './draft'
import { publishedDigest } from './revision'

const output = z.object({ edits: draftEdits.describe('Ready for a proposal.'), assessment })

async function drafted(
  { engine, snapshot: { catalog } }: Call,
  resources: Resource[],
): Promise<z.infer<typeof output>> {
  const edits = effectiveEdits(catalog, resources.map(editOf))
  return {
    edits: edits.flatMap(({ key, resource }) => (resource ? { resource, base: publishedDigest(catalog, key) } : [])),
    assessment: await engine.run('assess', { edits, now: new Date() }),
  }
}

export const draftEvent = defineUseCase({
  summary: 'Draft a new event with its schema, channel, dead-letter channel and producer',
  permission: 'read',
  input: newEventAnswers,
  output,
  run(answers, call) {
    const { catalog } = call.snapshot
    const resources = draftNewEvent(catalog, answers)
    demandNewNames(
      catalog,
      resources.filter(({ kind }) => kind !== 'Service'),
    )
    return drafted(call, resources)
  },
})

export const draftConsumer = defineUseCase({
  summary: "Draft a service's entry for an event, with its dead letters, alerts and access",
  permission: 'read',
  input: newConsumerAnswers,
  output,
  run(answers, call) {
    const { catalog } = call.snapshot
    const { event, service } = answers
    const channel = found(catalog.get('Channel', answers.channel), `Channel named "${answers.channel}"`)
    found(
      entriesOf(channel).find((entry) => entry.event === event),
      `event "${event}" on ${channel.name}`,
    )
    const isConsuming = catalog
      .get('Service', service)
      ?.consumes?.some((use) => use.channel === channel.name && (use.events?.includes(event) ?? true))
    if (isConsuming) throw new Refusal('conflict', `${service} already consumes this. Edit the service to change how.`)
    return drafted(call, draftNewConsumer(catalog, channel, answers))
  },
})

export const draftAssignment = defineUseCase({
  summary: 'Draft an owner or a domain for every resource whose name matches a pattern',
  permission: 'read',
  input: assignmentAnswers,
  output,
  run: (answers, call) => drafted(call, assigned(call.snapshot.catalog, answers)),
})
