// Random runs of propose, edit, vote and publish, raced across two replicas, and then held against a model that knows
// only what each caller was told.

import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { company } from '@/lib/testing/company'
import { hasPostgres } from '@/lib/testing/postgres'

const PARTS = ['author', 'approver', 'colleague', 'billing']
const OWNERS = ['approver', 'colleague']

const step = fc.record({
  action: fc.constantFrom(
    'propose',
    'edit',
    'approve',
    'approve',
    'approve',
    'object',
    'rebase',
    'publish',
    'publish',
    'publish',
  ),
  by: fc.constantFrom(...PARTS, 'author', ...OWNERS),
  age: fc.nat(2),
  replica: fc.nat(1),
})

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  const staff = company({ database: 'PostgreSQL' })
  let replica
  afterAll(() => replica?.stop())

  test('no version is published without the approval of its own text', async () => {
    replica = await staff.instance.replica()
    const catalogs = [
      await staff.importOrders(),
      await staff.importOrders(),
      await staff.importOrders(),
      await staff.importOrders(),
    ]
    const proposals = []
    let edits = 0
    const freshText = ({ schema }) => ({
      ...schema,
      text: schema.text.replace('"Order",', `"Order", "doc": "Edit ${++edits}",`),
    })

    async function take({ action, by, age, replica: which }) {
      const api = [staff.instance, replica][which].withCookie(staff[by].cookie)
      const open = proposals.filter(({ publications }) => publications === 0)
      const proposal = open.at(-1 - age) ?? open.at(-1)
      if (action === 'propose' || !proposal) {
        const catalog = catalogs[edits % catalogs.length]
        const resource = freshText(catalog)
        const { id } = await api('POST /proposals', { title: 'Random', edits: [{ resource }] })
        return proposals.push({
          id,
          catalog,
          revision: 1,
          writers: new Set([by]),
          texts: new Map([[1, resource.text]]),
          approvals: [],
          publications: 0,
        })
      }
      const { id, revision: seen } = proposal
      if (action === 'publish') return api('POST /proposals/:id/publish', { id }).then(() => proposal.publications++)
      if (action === 'approve' || action === 'object') {
        await api('POST /proposals/:id/votes', {
          id,
          revision: seen,
          verdict: action === 'approve' ? 'approve' : 'request-changes',
        })
        return action === 'approve' && proposal.approvals.push({ by, revision: seen })
      }

      let revision
      if (action === 'edit') {
        const resource = freshText(proposal.catalog)
        ;({ revision } = await api('POST /proposals/:id/revisions', { id, revision: seen, edits: [{ resource }] }))
        proposal.texts.set(revision, resource.text)
        proposal.writers.add(by)
      } else {
        const { conflicts } = await api('POST /proposals/:id/rebase', { id, revision: seen })
        const resolutions = Object.fromEntries(conflicts.map((conflict) => [conflict.id, 'proposed']))
        if (conflicts.length === 0) return
        ;({ revision } = await api('POST /proposals/:id/rebase', { id, revision: seen, resolutions }))
        if (revision === undefined) return
        proposal.texts.set(revision, proposal.texts.get(seen))
        proposal.writers.add(by)
      }
      proposal.revision = Math.max(proposal.revision, revision)
    }

    for (const racing of fc.sample(fc.array(step, { minLength: 1, maxLength: 4 }), { seed: 2030, numRuns: 250 })) {
      const refusals = (await Promise.allSettled(racing.map(take))).flatMap(({ reason }) => reason ?? [])
      expect(refusals.filter(({ status }) => status !== 403 && status !== 409)).toEqual([])
    }

    let checked = 0
    for (const { schema } of catalogs) {
      const { name } = schema
      for (const { version, proposal: source } of (await staff.author('GET /schemas/:name', { name })).versions.slice(
        0,
        -1,
      )) {
        const { text } = await replica.withCookie(staff.author.cookie)('GET /schemas/:name', { name, version })
        const { approvals, writers, texts, revision, publications } = proposals.find(({ id }) => id === source.id)
        const valid = approvals.filter(
          (approval) => approval.revision === revision && OWNERS.includes(approval.by) && !writers.has(approval.by),
        )
        expect({ text, publications, isApproved: valid.length > 0 }).toEqual({
          text: texts.get(revision),
          publications: 1,
          isApproved: true,
        })
        checked++
      }
    }
    expect(checked).toBe(proposals.filter(({ publications }) => publications > 0).length)
    expect(checked).toBeGreaterThan(10)
    const { token } = await staff.author('POST /tokens', { name: 'verify' })
    expect((await replica.evseal(token, ['verify'])).code).toBe(0)
  })
})
