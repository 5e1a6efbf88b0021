import * as z from 'zod'
import type { Access, Credentials } from '@/lib/interchange/registry/access'
import { RemoteError } from '@/lib/interchange/registry/client'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import type { Connection } from '../database/generated/client'
import { logError } from '../log'
import { found, Refusal } from '../refusal'

/** A fixed list, since a mistyped "production" would be a stage on which anyone may try a proposal. */
const STAGES = ['development', 'test', 'staging', 'production'] as const
export const stage = z.enum(STAGES)
export const PRODUCTION = stage.enum.production

/** A connection's `triedAt` during a round. It is long ago, so a round that dies is due again. */
export const BEING_READ = new Date(0)

export const contextName = z
  .string()
  .regex(/^\.?\w[\w.-]{0,63}$/, 'Write a context as letters, digits, dots and dashes, such as .legacy.')
  .transform((text) => (text.startsWith('.') ? text : `.${text}`))

export async function findConnection(db: Queries, name: string): Promise<Connection> {
  return found(await db.connection.findUnique({ where: { name } }), `connection named "${name}"`)
}

/** In the order in which a version passes through them. */
export async function stagedConnections(db: Queries): Promise<(Connection & { stage: z.infer<typeof stage> })[]> {
  const connections = await db.connection.findMany({ orderBy: { name: 'asc' } })
  return STAGES.flatMap((each) => connections.flatMap((held) => (held.stage === each ? { ...held, stage: each } : [])))
}

export function accessTo({ vault }: Pick<Context, 'vault'>, { url, sealedCredentials }: Connection): Access {
  return { url, credentials: JSON.parse(vault.unseal(sealedCredentials)) as Credentials }
}

/** What people are told of work that failed in the background. */
export function failureOf(error: unknown): string {
  if (error instanceof RemoteError || error instanceof Refusal) return error.message
  logError('connection', error)
  return "evseal itself failed. The server's log has the cause."
}
