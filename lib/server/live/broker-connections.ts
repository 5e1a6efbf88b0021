import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { name } from '@/lib/model/kinds/common'
import type { Context } from '../context'
import { transact } from '../ledger/transact'
import { found, Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { done, line } from '../views/inputs'
import { askBroker } from './ask-broker'
import { type ConnectionSettings, connectionSettings } from './connection-settings'
import { declaredOn, listStatuses, liveBrokers, unknownOf } from './live-brokers'
import { statusOf, unknown } from './views'

const DEFAULTS = { everySeconds: 60, ignored: ['_*', 'console-consumer-*'] }

function demandKafka(catalog: Catalog, broker: string): void {
  const { protocol } = found(catalog.get('Broker', broker), `Broker named "${broker}"`)
  if (protocol !== 'kafka')
    throw new Refusal('invalid', `${broker} speaks ${protocol}, and only Kafka can be connected.`)
}

export async function savedSettings({ db, vault }: Context, broker: string): Promise<ConnectionSettings> {
  const row = await db.brokerConnection.findUnique({ where: { broker }, select: { sealedSettings: true } })
  return JSON.parse(
    vault.unseal(found(row, `connection to ${broker}. An admin can add one in Settings`).sealedSettings),
  )
}

function securityOf({ tls, sasl }: ConnectionSettings): string {
  const transport = tls ? (tls.certificate ? 'Mutual TLS' : 'TLS') : 'No TLS'
  return sasl ? `${transport}, SASL ${sasl.mechanism.toUpperCase()}` : transport
}

export const listBrokerConnections = defineUseCase({
  summary: 'The Kafka brokers, each with its connection if it has one. No credential is ever returned',
  permission: 'administer',
  input: z.strictObject({}),
  output: z.object({
    brokers: z.array(
      z.object({
        name: z.string(),
        host: z.string().optional().describe('As the catalog has it. Absent once the Broker is removed.'),
        connection: z
          .object({
            servers: z.array(z.string()),
            security: z.string(),
            everySeconds: z.int(),
            ignored: z.array(z.string()),
            sampledAt: z.string().optional(),
            unknown: unknown.optional(),
            partlyUnknown: unknown.optional(),
          })
          .optional(),
      }),
    ),
  }),
  async run(_, { db, snapshot: { catalog } }) {
    const statuses = new Map((await listStatuses(db)).map((status) => [status.broker, status]))
    const live = await liveBrokers(db, catalog)
    const ofCatalog = catalog.all('Broker').filter(({ protocol }) => protocol === 'kafka')
    const names = [...new Set([...statuses.keys(), ...ofCatalog.map((broker) => broker.name).sort()])]
    return {
      brokers: names.map((broker) => {
        const [status, sampled] = [statuses.get(broker), live.get(broker)]
        const connection = status && {
          servers: status.servers,
          security: status.security,
          everySeconds: status.everySeconds,
          ignored: status.ignored,
          sampledAt: status.sampledAt?.toISOString(),
          unknown: unknownOf(status),
          partlyUnknown: sampled && statusOf(sampled).partlyUnknown,
        }
        return { name: broker, host: catalog.get('Broker', broker)?.host, connection }
      }),
    }
  },
})

export const saveBrokerConnection = defineUseCase({
  summary: "Add or change a Kafka broker's read-only connection. A round follows at once",
  permission: 'administer',
  input: z.strictObject({
    name,
    // Whole, so that nobody can send a stored password to a server of their choice.
    settings: connectionSettings.optional().describe('They replace the stored ones, whole. Left out, those stay.'),
    everySeconds: z.int().min(1).max(3600).optional().describe(`The default is ${DEFAULTS.everySeconds}.`),
    ignored: z
      .array(line)
      .max(100)
      .optional()
      .describe('Topics and groups that need no declaration. * stands for any text.'),
  }),
  output: done,
  run({ name: broker, settings, ...schedule }, call) {
    demandKafka(call.snapshot.catalog, broker)
    return transact(call, call.actor.id, async ({ tx, at, record }) => {
      const old = await tx.brokerConnection.findUnique({ where: { broker }, select: { servers: true } })
      const reach = settings && {
        servers: settings.servers,
        security: securityOf(settings),
        sealedSettings: call.vault.seal(JSON.stringify(settings)),
      }
      // Without its claim, a round that is under way on the old settings saves nothing.
      const restart = { claim: null, dueAt: at, changedAt: at }
      if (old) {
        const isElsewhere = settings && !settings.servers.some((server) => old.servers.includes(server))
        const forgotten = isElsewhere && {
          round: null,
          roundId: null,
          sampledAt: null,
          failure: null,
          failingSince: null,
        }
        await tx.brokerConnection.updateMany({
          where: { broker },
          data: { ...schedule, ...reach, ...restart, ...forgotten },
        })
      } else {
        if (!reach) throw new Refusal('invalid', 'settings: A new connection needs them.')
        await tx.brokerConnection.createMany({ data: { broker, ...DEFAULTS, ...schedule, ...reach, ...restart } })
      }
      record({ action: 'broker-connection.changed', subject: `Broker/${broker}` })
      return {}
    })
  },
})

export const removeBrokerConnection = defineUseCase({
  summary: "Remove a broker's connection, with its credentials, samples and alerts",
  permission: 'administer',
  input: z.strictObject({ name }),
  output: done,
  run: ({ name: broker }, call) =>
    transact(call, call.actor.id, async ({ tx, record }) => {
      const { count } = await tx.brokerConnection.deleteMany({ where: { broker } })
      found(count || undefined, `connection to ${broker}`)
      record({ action: 'broker-connection.removed', subject: `Broker/${broker}` })
      return {}
    }),
})

export const testBrokerConnection = defineUseCase({
  summary: 'Try a connection, and report what works and which ACL is missing',
  permission: 'administer',
  input: z.strictObject({ name, settings: connectionSettings.optional().describe('The default is the stored ones.') }),
  output: z.object({
    checks: z.array(
      z.object({
        what: z.string(),
        outcome: z.enum(['works', 'fails', 'untested']),
        detail: z.string(),
        needs: z.string().optional(),
      }),
    ),
  }),
  async run({ name: broker, settings: given }, call) {
    const { catalog } = call.snapshot
    demandKafka(catalog, broker)
    const settings = given ?? (await savedSettings(call, broker))
    const { result = [], failure } = await askBroker(settings, 'checkAccess', declaredOn(catalog, broker).wanted())
    const outcome = failure ? 'fails' : 'works'
    return { checks: [{ what: 'Connect', outcome, detail: failure ?? `${securityOf(settings)}.` } as const, ...result] }
  },
})
