import * as z from 'zod'
import { LANGUAGES, SIDES } from '@/lib/interchange/snippets/snippet'
import { writeSnippets } from '@/lib/interchange/snippets/write'
import { channelsOfEvent } from '@/lib/model/topology'
import { reachOf } from '@/lib/review/reach'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { text } from '../views/inputs'

export const getSnippets = defineUseCase({
  summary: "Programs that consume or produce an event, with its contract's settings",
  permission: 'read',
  input: z.strictObject({
    name: text,
    side: z.enum(SIDES).default('consume'),
    channel: text.optional().describe('The default is the first that carries it.'),
    service: text.optional().describe('Whose declared settings to use. The default is those for a newcomer.'),
  }),
  output: z.object({
    side: z.enum(SIDES),
    channels: z.array(z.string()),
    channel: z.string().optional(),
    services: z.array(z.string()),
    service: z.string().optional(),
    snippets: z.array(z.object({ language: z.enum(LANGUAGES), needs: z.string(), code: z.string() })),
    notes: z.array(z.string()),
  }),
  run({ name, side, ...wanted }, { snapshot: { catalog } }) {
    const event = found(catalog.get('Event', name), `Event named "${name}"`)
    const channels = channelsOfEvent(catalog, name)
    const channel = channels.find((candidate) => candidate.name === wanted.channel) ?? channels[0]
    if (!channel) return { side, channels: [], services: [], snippets: [], notes: ['It is on no channel yet.'] }
    const { producers, consumers } = reachOf(catalog, `Event/${name}`)
    const users =
      side === 'consume'
        ? consumers.filter(({ consumption }) => consumption.channel === channel.name)
        : producers.filter(({ production }) => production.channel === channel.name)
    const user = users.find(({ service }) => service.name === wanted.service)
    return {
      side,
      channels: channels.map((carrier) => carrier.name),
      channel: channel.name,
      services: [...new Set(users.map(({ service }) => service.name))],
      service: user?.service.name,
      ...writeSnippets(catalog, { event, channel, side, user }),
    }
  },
})
