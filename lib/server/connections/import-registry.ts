import * as z from 'zod'
import { accessOf, credentials, registryUrl } from '@/lib/interchange/registry/access'
import { name } from '@/lib/model/kinds/common'
import { transact } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { kind } from '../views/inputs'
import { accessTo, contextName } from './connection'
import { addConnection, recordChange, sealed, tryAccess } from './manage-connections'

const importOutcome = z.object({
  counts: z.record(kind, z.int()).describe('The resources that it added.'),
  subjects: z.int().describe('How many the registry has.'),
  versions: z.int().describe('How many were added.'),
  findings,
})
export type ImportOutcome = z.infer<typeof importOutcome>

const importStatus = importOutcome.partial().extend({
  url: z.string(),
  state: z.enum(['running', 'done', 'failed']),
  owner: z.string().optional(),
  broker: z.string().optional(),
  context: z.string().optional(),
  follow: z.boolean(),
  progress: z.object({ step: z.string(), done: z.int(), total: z.int() }).optional(),
  failure: z.string().optional(),
  freeContext: z.string().optional().describe('Where ids clash: a context in which they would not.'),
})

/** What an import has come to. It is stored as JSON. */
export type ImportReport = Pick<z.infer<typeof importStatus>, 'progress' | 'failure' | 'freeContext'> &
  Partial<ImportOutcome>

export const startImport = defineUseCase({
  summary:
    'Start to import a live registry, or go on with an import that failed. What is left out stays as it last was',
  permission: 'administer',
  input: z.strictObject({
    url: registryUrl,
    credentials: credentials.optional(),
    owner: name.optional().describe('The team for what it adds. It is created if it is new.'),
    broker: name.optional().describe('For the channels that it derives.'),
    context: contextName.nullable().optional().describe('A context in which the registry keeps its own ids.'),
    follow: z.boolean().optional().describe('Whether to keep taking new versions, for teams that are only observed.'),
  }),
  output: z.object({ connection: z.string() }),
  async run({ url, credentials: given, follow: follows, ...chosen }, call) {
    if (chosen.broker && call.snapshot.catalog.get('Broker', chosen.broker)?.protocol !== 'kafka') {
      throw new Refusal('invalid', `There is no Kafka broker "${chosen.broker}". Import a file with its Broker first.`)
    }
    const stated = accessOf(url, given)
    const where = { url: stated.url }
    const known = await call.db.connection.findUnique({ where })
    const access = known && Object.keys(stated.credentials).length === 0 ? accessTo(call, known) : stated
    await tryAccess(access)

    return transact(call, call.actor.id, async (write) => {
      const { tx } = write
      const held = await tx.connection.findUnique({ where })
      const connection = held ?? (await addConnection(call, write, access))
      const connectionName = connection.name
      if (held) recordChange(write, connectionName)
      const earlier = await tx.registryImport.findUnique({ where: { connectionName } })
      const data = { ...chosen, follows, state: 'running', startedById: call.actor.id }
      if (earlier?.state !== 'running') {
        await tx.registryImport.upsert({
          where: { connectionName },
          create: { ...data, context: chosen.context ?? connection.context, connectionName, report: '{}' },
          update: { ...data, report: '{}' },
        })
      } else if (
        Object.entries({ ...chosen, follows }).some(
          ([key, value]) => value !== undefined && value !== earlier[key as 'owner'],
        )
      ) {
        throw new Refusal('conflict', `${stated.url} is being imported with other options. Wait for that to end.`)
      }
      // A stage's context decides what is pushed to it, which an import must not change in passing.
      await tx.connection.update({
        where,
        data: { ...sealed(call, access), ...(!connection.stage && { context: chosen.context }) },
      })
      return { connection: connectionName }
    })
  },
})

export const getImport = defineUseCase({
  summary: "How far the latest import from a connection's registry has got",
  permission: 'administer',
  input: z.strictObject({ name }),
  output: importStatus,
  async run({ name: connectionName }, { db }) {
    const { connection, state, owner, broker, context, follows, report } = found(
      await db.registryImport.findUnique({ where: { connectionName }, include: { connection: true } }),
      `import from "${connectionName}"`,
    )
    return {
      ...(JSON.parse(report) as ImportReport),
      url: connection.url,
      state: state as z.infer<typeof importStatus>['state'],
      owner: owner ?? undefined,
      broker: broker ?? undefined,
      context: context ?? undefined,
      follow: follows,
    }
  },
})
