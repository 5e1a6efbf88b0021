// Writes of every kind, and a record of which were acknowledged, to hold against a server after a fault.

import { expect } from 'vitest'
import type { Api } from '@/lib/client/api-client'
import { LedgerCheck } from '@/lib/ledger/verify'
import type { company } from '@/lib/testing/company'
import { registryClient, withOptional } from '@/lib/testing/registry'

let count = 0

export async function workloadOn(staff: ReturnType<typeof company>) {
  const { token } = await staff.author('POST /tokens', { name: 'workload' })
  const registry = registryClient(
    () => staff.instance.url,
    () => token,
  )
  const registered: { subject: string; schema: string; id: number }[] = []
  const proposals: { id: number; isApproved?: boolean; isPublished?: boolean; names: string[] }[] = []

  /** Each subject gets a few versions. */
  async function register() {
    const subject = `dev.subject${count++}`
    for (const field of ['a', 'b', 'c']) {
      const schema = withOptional(`${field}${count++}`)
      registered.push({ subject, schema, id: await registry.register(subject, schema) })
    }
  }

  /** Three resources, which are there together or not at all. */
  async function review(author: Api = staff.author) {
    const change = `change${count++}`
    const resources = [
      { kind: 'Domain', name: `${change}.a`, owner: 'checkout' },
      { kind: 'Schema', name: `${change}.b`, owner: 'checkout', format: 'avro', text: withOptional(change) },
      { kind: 'Domain', name: `${change}.c`, owner: 'checkout' },
    ]
    const id = await staff.propose(author, ...resources)
    const proposal: (typeof proposals)[number] = { id, names: resources.map(({ name }) => name) }
    proposals.push(proposal)
    await staff.approve(id, staff.approver)
    proposal.isApproved = true
    await author('POST /proposals/:id/publish', { id })
    proposal.isPublished = true
  }

  /** Each writer goes on until it fails, and gives its error. */
  const untilFailure = (): Promise<(Error & { status?: number })[]> =>
    Promise.all(
      [register, register, register, review, review].map(async (write) => {
        try {
          for (;;) await write()
        } catch (error) {
          return error as Error
        }
      }),
    )

  async function expectIntact() {
    const ledger = await staff.author('GET /ledger/export', {})
    expect([...new LedgerCheck({}).add(ledger).faults(ledger)]).toEqual([])

    const stored = new Set(ledger.resources.map(({ name }) => name))
    for (const { id, isApproved, isPublished, names } of proposals) {
      const { status } = await staff.author('GET /proposals/:id', { id })
      const possible = ['published', 'ready', 'in-review'].slice(0, isPublished ? 1 : isApproved ? 2 : 3)
      expect(possible, `proposal ${id}`).toContain(status)
      expect(names.filter((name) => stored.has(name))).toEqual(status === 'published' ? names : [])
    }

    const schemaOfId = new Map<number, string>()
    const idOfVersion = new Map<string, number>()
    for (let page, offset = 0; (page = await registry.get(`/schemas?offset=${offset}`)).length; offset += page.length) {
      for (const { id, subject, schema } of page) {
        expect(schemaOfId.get(id) ?? schema, `id ${id}`).toBe(schema)
        schemaOfId.set(id, schema)
        idOfVersion.set(subject + schema, id)
      }
    }
    expect(idOfVersion.size).toBe(ledger.schemaVersions.length)
    expect(registered.filter(({ subject, schema, id }) => idOfVersion.get(subject + schema) !== id)).toEqual([])
  }

  return { token, registry, registered, proposals, register, review, untilFailure, expectIntact }
}
