import * as z from 'zod'
import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { name } from '@/lib/model/kinds/common'
import type { Queries } from '../database/database'
import { transact } from '../ledger/transact'
import { defineUseCase } from '../use-case'

const USUAL_PORTS = new Map(
  Object.entries({ 'http:': 80, 'https:': 443, 'ws:': 80, 'wss:': 443, 'mqtt:': 1883, 'mqtts:': 8883 }),
)

const host = z
  .string()
  .trim()
  .toLowerCase()
  .max(260)
  .regex(
    /^([a-z\d]([a-z\d.-]*[a-z\d])?|\[[\da-f:]+\])(:\d{1,5})?$/,
    'Write a host such as api.example.org, or one with its port.',
  )

async function hostsOf(db: Queries, source: string): Promise<string[]> {
  return (await db.allowedHost.findMany({ where: { source }, orderBy: { host: 'asc' } })).map((row) => row.host)
}

/** Throws unless an admin has allowed the address. Every connection to upstream asks it first. */
export type Gate = (address: URL) => void

/** A host with no port stands for the usual ports only, so that it opens no other service on that machine. */
export async function gateOf(db: Queries, source: string): Promise<Gate> {
  const allowed = await hostsOf(db, source)
  return ({ protocol, hostname, port }) => {
    const usual = USUAL_PORTS.get(protocol)
    if (!usual) throw new Unusable(`A probe speaks HTTP, WebSocket and MQTT, and not ${protocol} Paste a sample.`)
    const [machine, isUsual] = [hostname.toLowerCase(), Number(port || usual) === usual]
    if (allowed.includes(`${machine}:${port || usual}`) || (isUsual && allowed.includes(machine))) return
    throw new Unusable(
      `${isUsual ? machine : `${machine}:${port}`} is not allowed for ${source}. An admin can allow it.`,
    )
  }
}

const hosts = z.object({ hosts: z.array(z.string()) })

export const listAllowedHosts = defineUseCase({
  summary: 'The hosts that may be probed for a source',
  permission: 'read',
  input: z.strictObject({ name }),
  output: hosts,
  run: async (input, { db }) => ({ hosts: await hostsOf(db, input.name) }),
})

export const allowHosts = defineUseCase({
  summary: 'Replace the hosts that may be probed for a source, which need not be published yet',
  permission: 'administer',
  input: z.strictObject({ name, hosts: z.array(host).max(100) }),
  output: hosts,
  run: ({ name: source, hosts: wanted }, call) =>
    transact(call, call.actor.id, async ({ tx, record }) => {
      await tx.allowedHost.deleteMany({ where: { source } })
      await tx.allowedHost.createMany({ data: wanted.map((one) => ({ source, host: one })), skipDuplicates: true })
      record({ action: 'hosts.changed', subject: `Source/${source}` })
      return { hosts: await hostsOf(tx, source) }
    }),
})
