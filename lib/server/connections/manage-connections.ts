import * as z from 'zod'
import { type Access, accessOf, credentials, registryUrl } from '@/lib/interchange/registry/access'
import { RemoteError } from '@/lib/interchange/registry/client'
import { names } from '@/lib/interchange/registry/wire'
import { firstFreeName } from '@/lib/interchange/names'
import { toMilliseconds } from '@/lib/model/duration'
import { duration, name } from '@/lib/model/kinds/common'
import type { Connection } from '../database/generated/client'
import { transact, type Write } from '../ledger/transact'
import { Refusal } from '../refusal'
import { type Call, defineUseCase } from '../use-case'
import { done } from '../views/inputs'
import { accessTo, BEING_READ, contextName, findConnection, PRODUCTION, stage } from './connection'
import { withRegistry } from './reach'

const settings = z.strictObject({
  credentials: credentials.optional().describe('They replace any that are stored, and are never returned.'),
  stage: stage.nullable().optional().describe('With none, it is only read from.'),
  context: contextName.nullable().optional().describe("The catalog's context that its default one stands for."),
  compareEvery: duration
    .refine((text) => toMilliseconds(text) >= 1000, 'The shortest is 1s.')
    .optional()
    .describe('How often it is read. The default is 10m.'),
})

/** A wrong address or password is told at once, and is not stored. */
export async function tryAccess(access: Access): Promise<void> {
  try {
    await withRegistry(access, { attempts: 3 }, (client) => client.call('/subjects?limit=1', names))
  } catch (error) {
    throw error instanceof RemoteError ? new Refusal('invalid', error.message) : error
  }
}

export function recordChange({ record }: Write, connection: string): void {
  record({ action: 'connection.changed', subject: `connection/${connection}` })
}

export function sealed({ vault }: Call, access: Access): Pick<Connection, 'sealedCredentials'> {
  return { sealedCredentials: vault.seal(JSON.stringify(access.credentials)) }
}

export async function addConnection(
  call: Call,
  write: Write,
  access: Access,
  chosen: Partial<Pick<Connection, 'name' | 'stage' | 'context' | 'compareEvery'>> = {},
): Promise<Connection> {
  const { url } = access
  const others = await write.tx.connection.findMany()
  const twin = others.find((other) => other.url === url || other.name === chosen.name)
  // Under a second name, production could be made a stage for trials.
  if (twin) throw new Refusal('conflict', `${twin.url} is already connected, as "${twin.name}".`)
  const { hostname, host } = new URL(url)
  const own = chosen.name ?? firstFreeName([hostname, host], (free) => others.every((other) => other.name !== free))
  recordChange(write, own)
  return write.tx.connection.create({
    data: { ...chosen, ...sealed(call, access), name: own, url, pushedThrough: write.catalogVersion },
  })
}

export const createConnection = defineUseCase({
  summary:
    'Connect a Confluent-compatible registry. One for production is sent each version that is approved from now on',
  permission: 'administer',
  input: settings.extend({ name: name.optional(), url: registryUrl }),
  output: z.object({ name: z.string() }),
  async run({ url, credentials: given, ...chosen }, call) {
    const access = accessOf(url, given)
    await tryAccess(access)
    return { name: (await transact(call, call.actor.id, (write) => addConnection(call, write, access, chosen))).name }
  },
})

export const updateConnection = defineUseCase({
  summary: 'Change a connection. Its address stays, so that its credentials cannot be sent elsewhere',
  permission: 'administer',
  input: settings.extend({ name, follows: z.literal(false).optional().describe('Stops following it.') }),
  output: done,
  async run({ name: connectionName, credentials: given, follows, ...chosen }, call) {
    const access = given && { url: (await findConnection(call.db, connectionName)).url, credentials: given }
    if (access) await tryAccess(access)
    return transact(call, call.actor.id, async (write) => {
      const { tx, catalogVersion, at } = write
      const before = await findConnection(tx, connectionName)
      const isRecast = (['stage', 'context'] as const).some((key) => key in chosen && chosen[key] !== before[key])
      const where = { connectionName }
      if (isRecast) {
        await tx.deployment.deleteMany({ where })
        await tx.heldSubject.deleteMany({ where })
      }
      if (follows === false) await tx.registryImport.updateMany({ where, data: { follows, behind: null } })
      await tx.deployment.updateMany({ where: { ...where, state: 'pending' }, data: { dueAt: at } })
      await tx.connection.update({
        where: { name: connectionName },
        data: {
          ...chosen,
          ...(access && sealed(call, access)),
          ...(isRecast && { pushedThrough: catalogVersion, comparedAt: null }),
          triedAt: null,
        },
      })
      recordChange(write, connectionName)
      return {}
    })
  },
})

export const removeConnection = defineUseCase({
  summary: 'Remove a connection and its credentials. What was imported from it stays',
  permission: 'administer',
  input: z.strictObject({ name }),
  output: done,
  run: (where, call) =>
    transact(call, call.actor.id, async (write) => {
      await findConnection(write.tx, where.name)
      await write.tx.connection.delete({ where })
      recordChange(write, where.name)
      return {}
    }),
})

export const compareNow = defineUseCase({
  summary: "Have a connection's registry read without waiting for its turn",
  permission: 'administer',
  input: z.strictObject({ name }),
  output: done,
  async run(where, { db }) {
    await findConnection(db, where.name)
    await db.connection.update({ where, data: { triedAt: null } })
    return {}
  },
})

export const listConnections = defineUseCase({
  summary: 'The connected registries',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({
    connections: z.array(
      z.object({
        name: z.string(),
        url: z.string(),
        stage: stage.optional(),
        context: z.string().optional(),
        signsInWith: z.array(z.enum(['password', 'token', 'certificate'])),
        compareEvery: z.string(),
        comparedAt: z.string().optional(),
        isDue: z.boolean().describe('It is about to be read.'),
        failure: z.string().optional(),
        follows: z.boolean(),
        wasImported: z.boolean(),
        undeployed: z.int().describe('Approved versions that it has not accepted.'),
      }),
    ),
  }),
  async run(_, call) {
    const connections = await call.db.connection.findMany({
      orderBy: { name: 'asc' },
      include: {
        import: { select: { follows: true } },
        _count: { select: { deployments: { where: { state: { in: ['pending', 'refused'] } } } } },
      },
    })
    return {
      connections: connections.map((held) => ({
        name: held.name,
        url: held.url,
        stage: stage.safeParse(held.stage).data,
        context: held.context ?? undefined,
        signsInWith: (['password', 'token', 'certificate'] as const).filter(
          (way) => accessTo(call, held).credentials[way],
        ),
        compareEvery: held.compareEvery,
        comparedAt: held.comparedAt?.toISOString(),
        isDue: (held.triedAt ?? BEING_READ) <= BEING_READ && (!!held.stage || !!held.import?.follows),
        failure: held.failure ?? undefined,
        follows: held.import?.follows ?? false,
        wasImported: held.import !== null,
        undeployed: held.stage === PRODUCTION ? held._count.deployments : 0,
      })),
    }
  },
})
