import type { z } from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { toMilliseconds } from '@/lib/model/duration'
import type { Kind } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { consumersOfSchema } from '@/lib/model/topology'
import { addComment } from '../proposals/comments'
import { openProposal } from '../proposals/open-proposal'
import { publishProposal } from '../proposals/publish-proposal'
import { vote } from '../proposals/vote'
import { found } from '../refusal'
import type { UseCase } from '../use-case'
import type { DemoRole } from './demo-accounts'

export type Act = <Case extends UseCase>(
  part: DemoRole | 'ci',
  useCase: Case,
  input: z.input<Case['input']>,
) => Promise<z.output<Case['output']>>

const inDays = (days: number): string => dayOf(new Date(Date.now() + toMilliseconds(`${days}d`)))

function withField(schema: Schema, field: string): Schema {
  return { ...schema, text: schema.text.replace(/\n {2}\]\n\}\s*$/, `,\n    ${field}\n  ]\n}\n`) }
}

/** Leaves the sample shop with a proposal in each state. */
export async function playDemoStory(act: Act, shop: Catalog): Promise<void> {
  const get = <K extends Kind>(kind: K, name: string): ResourceOf<K> =>
    found(shop.get(kind, name), `${name} in the sample shop`)
  const propose = async (title: string, description: string, ...resources: Resource[]): Promise<number> =>
    (await act('author', openProposal, { title, description, edits: resources.map((resource) => ({ resource })) })).id
  const approve = (id: number): Promise<unknown> => act('approver', vote, { id, verdict: 'approve' })
  const publish = (id: number): Promise<unknown> => approve(id).then(() => act('author', publishProposal, { id }))

  await publish(
    await propose(
      'Say which channel a cancellation came through',
      'Support wants to tell cancellations in the app from those by phone.',
      withField(
        get('Schema', 'com.example.shop.ordering.OrderCancelled'),
        '{ "name": "via", "type": ["null", "string"], "default": null, "doc": "web, app or phone." }',
      ),
    ),
  )
  await publish(
    await propose(
      'Let page views use acks=1 until the tracker is rewritten',
      'Losing a few page views costs less than the latency.',
      {
        kind: 'Waiver',
        name: 'tracker-acks',
        owner: 'insights',
        rule: 'producer/acks',
        resource: 'Service/storefront-tracker',
        about: 'shop.storefront.views acks=1',
        reason: 'Page views are sampled anyway, and the tracker sits on the path of every page.',
        expires: inDays(12),
      },
    ),
  )

  const stockLevels = get('Channel', 'shop.stock.levels')
  await approve(
    await propose('Keep two replicas of stock levels in sync', 'Takes one finding off the baseline.', {
      ...stockLevels,
      replication: { factor: 3, minInSync: 2 },
    }),
  )

  const shorter = await propose('Keep refunds for a week', 'The topic takes more disk than it should.', {
    ...get('Channel', 'shop.refunds'),
    retention: '7d',
  })
  await act('approver', vote, {
    id: shorter,
    verdict: 'request-changes',
    comment: 'Bookkeeping replays a whole month at each close. Could we do 45 days?',
  })

  await propose(
    'Record who asked for a refund',
    'Auditors want to see whether the customer or an agent started it.',
    withField(
      get('Schema', 'com.example.shop.billing.RefundRequested'),
      '{ "name": "requested_by", "type": "string", "doc": "customer or agent." }',
    ),
  )

  const registered = get('Schema', 'com.example.shop.accounts.CustomerRegistered')
  const { full_name, ...keptTags } = registered.tags ?? {}
  await propose(
    "Stop publishing customers' names",
    'No consumer needs the name to do its job.',
    { ...registered, tags: keptTags, text: registered.text.replace(/ *\{ "name": "full_name".*\n/, '') },
    {
      kind: 'MigrationPlan',
      name: 'remove-full-name',
      owner: registered.owner,
      from: `Schema/${registered.name}`,
      fields: ['full_name'],
      steps: ['Consumers stop reading full_name.', 'account-service stops sending it.', 'Sinks drop the column.'],
      consumers: consumersOfSchema(shop, registered.name).map(({ service }) => ({
        service: service.name,
        part: 'Stop reading full_name, and erase its copies.',
      })),
      rehearsal: 'https://ci.example.com/runs/4182',
      legal: { basis: 'Data minimisation, GDPR Article 5(1)(c).', deadline: inDays(45) },
    },
  )

  const photoField =
    '{ "name": "photo_url", "type": ["null", "string"], "default": null, "doc": "Where the parcel was left." }'
  const delivered = withField(get('Schema', 'com.example.shop.logistics.ShipmentDelivered'), photoField)
  const id = await propose(
    'Add a delivery photo',
    'Two of our carriers now photograph parcels that are left at the door.',
    delivered,
  )
  const line = delivered.text.split('\n').findIndex((text) => text.includes('photo_url')) + 1
  const anchor = {
    key: `Schema/${delivered.name}`,
    part: 'text',
    side: 'after',
    line,
    excerpt: `    ${photoField}`,
  } as const
  const thread = await act('security', addComment, {
    id,
    anchor,
    body: 'Can anyone who has the address open the photo?',
  })
  await act('author', addComment, { id, threadId: thread.id, body: 'No. It needs the customer to be signed in.' })
}
