import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { FAILURE_CLASSES } from '@/lib/model/failure-classes'
import { keyOf } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import { count, link, name } from '@/lib/model/kinds/common'
import type { Consumption } from '@/lib/model/kinds/service'
import type { Resource } from '@/lib/model/resource'
import { entriesOf } from '@/lib/model/topology'
import { freeName } from '../draft-plans'
import { deadLetterChannelFor } from './dead-letter-channel'

export const newConsumerAnswers = z.strictObject({
  event: name,
  channel: name,
  service: name.describe('It is created if it is new.'),
  owner: name.describe("A new service's team."),
  domain: name.optional().describe("A new service's domain."),
  fields: z.array(z.string()).describe('Those that it uses. None means all.'),
  sink: z.strictObject({ name: z.string().min(1), idempotent: z.boolean() }).optional(),
  startFrom: z.enum(['earliest', 'latest']),
  lagAbove: count,
  runbook: link,
})

/** A service's entry for an event, with a dead-letter channel and read access where it lacks them. */
export function draftNewConsumer(
  catalog: Catalog,
  channel: Channel,
  answers: z.infer<typeof newConsumerAnswers>,
): Resource[] {
  const { event, fields, sink, runbook } = answers
  const service = catalog.get('Service', answers.service) ?? {
    kind: 'Service',
    name: answers.service,
    owner: answers.owner,
    domain: answers.domain,
  }
  const team = service.owner ?? answers.owner
  const readable = (held: Channel): Channel =>
    held.access && !held.access.includes(team) ? { ...held, access: [...held.access, team] } : held
  const deadLetters = catalog.dependentsOf(keyOf(channel), 'Channel')[0] ?? {
    ...deadLetterChannelFor(channel),
    name: freeName(catalog, 'Channel', `${channel.name}.dlq`),
    owner: channel.owner ?? team,
    access: channel.access ?? [team],
  }

  const consumption: Consumption = {
    channel: channel.name,
    events: entriesOf(channel).length > 1 ? [event] : undefined,
    group: service.name,
    fields: fields.length > 0 ? fields : undefined,
    sinks: sink && [sink],
    lagAlert: { above: answers.lagAbove, notify: team },
    offsetReset: { policy: answers.startFrom, allowed: [team] },
    deadLetter: {
      channel: deadLetters.name,
      classes: [...FAILURE_CLASSES],
      alert: { perMinute: 10, notify: team },
      replay: { runbook, dedupeKey: 'ce_id', reclassify: true, reconcile: true },
    },
  }
  return [
    { ...service, consumes: [...(service.consumes ?? []), consumption] },
    readable(channel),
    readable(deadLetters),
  ]
}
