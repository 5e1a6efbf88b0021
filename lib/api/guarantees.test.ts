// Each way around review, tried through the public API.

import { expect, test } from 'vitest'
import { company } from '@/lib/testing/company'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { asFiles, avroText, ORDER_FIELDS } from '@/lib/testing/orders'

const CURRENCY = { name: 'currency', type: 'string' }
const refused = (status, message) => ({ status, message: expect.stringMatching(message) })

onEachDatabase((database) => {
  const staff = company({ database })
  const { importOrders, propose, approve, publish, unmet, rulesBroken } = staff
  const versionOf = async ({ name }) => (await staff.author('GET /schemas/:name', { name })).latest

  test('a change is published with one approver of its team, and not before', async () => {
    const { schema, withOptional } = await importOrders()
    const id = await propose(staff.author, withOptional('coupon'))
    await expect(publish(id)).rejects.toMatchObject(
      refused(409, /Approval from checkout: approver or colleague can give it/),
    )
    await expect(approve(id, staff.billing)).rejects.toMatchObject(refused(403, /needs approval from checkout/))
    await expect(approve(id, staff.author)).rejects.toMatchObject(refused(403, /takes the role approver/))

    await approve(id, staff.approver)
    const outcomes = await Promise.allSettled([publish(id), publish(id)])
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
    expect(await versionOf(schema)).toBe(2)
  })

  test('what is published is what was proposed, also a tag on a field named __proto__', async () => {
    const { withOptional } = await importOrders()
    const schema = withOptional('__proto__')
    const id = await propose(staff.author, { ...schema, tags: { ...schema.tags, ['__proto__']: ['pii'] } })
    await publish(await approve(id, staff.approver))
    const { fields } = await staff.author('GET /schemas/:name', { name: schema.name })
    expect(fields.find(({ path }) => path === '__proto__').tags).toEqual(['pii'])
  })

  test('editing after approval ends the vote, even when the edit is undone', async () => {
    const { withOptional } = await importOrders()
    const id = await approve(await propose(staff.author, withOptional('coupon')), staff.approver)
    await staff.author('POST /proposals/:id/revisions', {
      id,
      revision: 1,
      edits: [{ resource: withOptional('voucher') }],
    })
    await expect(
      staff.approver('POST /proposals/:id/votes', { id, revision: 1, verdict: 'approve' }),
    ).rejects.toMatchObject(refused(409, /now at revision 2/))
    await staff.author('POST /proposals/:id/revisions', {
      id,
      revision: 2,
      edits: [{ resource: withOptional('coupon') }],
    })
    await expect(publish(id)).rejects.toMatchObject(refused(409, /Approval from checkout/))
  })

  test('nobody approves a proposal of which they wrote any revision', async () => {
    const { withOptional } = await importOrders()
    const id = await propose(staff.approver, withOptional('first'))
    await staff.colleague('POST /proposals/:id/revisions', {
      id,
      revision: 1,
      edits: [{ resource: withOptional('second') }],
    })
    await staff.author('POST /proposals/:id/revisions', {
      id,
      revision: 2,
      edits: [{ resource: withOptional('third') }],
    })
    for (const writer of [staff.approver, staff.colleague])
      await expect(approve(id, writer)).rejects.toMatchObject(refused(403, /You wrote/))
    await expect(publish(id)).rejects.toMatchObject(refused(409, /Too few people/))
  })

  test("a service never approves, and the commits' authors count as authors", async () => {
    const { withOptional } = await importOrders()
    const { token } = await staff.admin('POST /tokens', { name: 'ci', serviceRole: 'author' })
    const ci = staff.instance.withToken(token)
    await staff.admin('PATCH /users/:id', { id: (await ci('GET /me', {})).id, roles: ['approver', 'security'] })
    const { id } = await ci('POST /proposals/files', {
      title: 'From CI',
      files: asFiles([withOptional('coupon')]),
      authorEmails: ['Approver@Example.com'],
    })

    await expect(approve(id, ci)).rejects.toMatchObject(refused(403, /service token cannot sign/))
    await expect(approve(id, staff.approver)).rejects.toMatchObject(refused(403, /You wrote/))
    await ci('POST /proposals/:id/publish', { id: await approve(id, staff.colleague) })
  })

  test('of two proposals that are each safe but not together, only one is published', async () => {
    const { domain, event } = await importOrders()
    const spare = { ...domain, name: `${domain.name}.spare` }
    await staff.admin('POST /imports', { files: asFiles([spare]) })
    const ids = [
      await propose(staff.author, `Domain/${spare.name}`),
      await propose(staff.author, { ...event, domain: spare.name }),
    ]
    for (const id of ids) expect(await unmet(await approve(id, staff.approver))).toEqual([])

    const outcomes = await Promise.allSettled(ids.map(publish))
    expect(outcomes.filter(({ reason }) => reason).map(({ reason }) => reason.findings[0].rule)).toEqual([
      'catalog/references',
    ])
  })

  test('a proposal that was overtaken needs a rebase, which is not authorship unless it settles a conflict', async () => {
    const { channel } = await importOrders()
    const [first, clean, clashing] = [
      await propose(staff.author, { ...channel, retention: '8d' }),
      await propose(staff.author, { ...channel, description: 'Orders.' }),
      await propose(staff.author, { ...channel, retention: '9d' }),
    ]
    await approve(clean, staff.approver)
    await publish(await approve(first, staff.approver))
    await expect(publish(clean)).rejects.toMatchObject(refused(409, /rebase/))

    await staff.approver('POST /proposals/:id/rebase', { id: clean })
    expect(await unmet(clean)).toEqual(['team:checkout'])
    await publish(await approve(clean, staff.approver))
    expect(
      (await staff.author('GET /resources/:kind/:name', { kind: 'Channel', name: channel.name })).resource,
    ).toMatchObject({ retention: '8d', description: 'Orders.' })

    const { conflicts } = await staff.approver('POST /proposals/:id/rebase', { id: clashing })
    expect(conflicts).toMatchObject([{ base: '7d', proposed: '9d', published: '8d' }])
    await staff.approver('POST /proposals/:id/rebase', { id: clashing, resolutions: { [conflicts[0].id]: 'proposed' } })
    await expect(approve(clashing, staff.approver)).rejects.toMatchObject(refused(403, /You wrote/))
  })

  test('two people who edit one proposal at once lose nothing', async () => {
    const { event, withOptional } = await importOrders()
    const id = await propose(staff.author, withOptional('coupon'))
    const revise = (by, resource) => by('POST /proposals/:id/revisions', { id, revision: 1, edits: [{ resource }] })
    await revise(staff.author, withOptional('mine'))
    await revise(staff.colleague, { ...event, description: 'An order.' })
    await expect(revise(staff.colleague, withOptional('theirs'))).rejects.toMatchObject(
      refused(409, /Nothing was saved/),
    )
    const { files } = await staff.author('GET /proposals/:id/files', { id })
    expect(files.map(({ after }) => after.resource)).toEqual([
      { ...event, description: 'An order.' },
      withOptional('mine'),
    ])
  })

  test('loosening the policy or the level in the same proposal does not help it', async () => {
    const { producing, withField } = await importOrders()
    const lax = {
      kind: 'Policy',
      name: 'default',
      owner: 'checkout',
      development: ['*'],
      scopes: [{ packs: { kafka: false } }],
    }
    const id = await propose(
      staff.author,
      lax,
      producing({}, { acks: 1 }),
      withField(CURRENCY, { compatibility: 'FORWARD' }),
    )
    await approve(id, staff.approver, staff.security)
    await expect(publish(id)).rejects.toMatchObject({
      findings: [{ rule: 'evolution/compatible' }, { rule: 'producer/acks' }],
    })
  })

  test('removing a tag takes a security approver, who signs that field by name', async () => {
    const { schema } = await importOrders()
    const id = await approve(
      await propose(staff.author, { ...schema, tags: { tenant_id: ['security'] } }),
      staff.approver,
      staff.security,
    )
    const field = `Schema/${schema.name}#email`
    expect(await unmet(id)).toEqual([`security:${field}`])
    await expect(
      staff.approver('POST /proposals/:id/votes', { id, verdict: 'approve', fields: [field] }),
    ).rejects.toMatchObject({ status: 403 })
    await staff.security('POST /proposals/:id/votes', { id, verdict: 'approve', fields: [field] })
    await publish(id)
  })

  test('a deleted subject comes back with its history and tags, by proposal or by import', async () => {
    const { schema, withField } = await importOrders()
    const name = `${schema.name}.spare`
    await staff.admin('POST /imports', { files: asFiles([{ ...schema, name }]) })
    const removal = await approve(await propose(staff.author, `Schema/${name}`), staff.approver)
    await staff.security('POST /proposals/:id/votes', {
      id: removal,
      verdict: 'approve',
      fields: ['tenant_id', 'email'].map((path) => `Schema/${name}#${path}`),
    })
    await publish(removal)

    const { added, proposal } = await staff.admin('POST /imports', {
      files: asFiles([withField(CURRENCY, { name, tags: undefined })]),
    })
    expect(added).toBe(0)
    expect(await rulesBroken(proposal.id)).toEqual(['evolution/compatible', 'fields/protected', 'fields/protected'])
    await publish(
      await approve(await propose(staff.author, { ...schema, name, text: `${schema.text}\n` }), staff.approver),
    )
    expect(await versionOf({ name })).toBe(2)
  })

  test('a change to a referenced schema is checked, and versioned, in what depends on it', async () => {
    const { schema, withField } = await importOrders()
    const money = (...fields) => ({
      kind: 'Schema',
      name: `${schema.name}.money`,
      owner: 'billing',
      format: 'avro',
      compatibility: 'FORWARD',
      text: avroText([{ name: 'cents', type: 'long' }, ...fields]).replace('Order', 'Money'),
    })
    const referring = withField(
      { name: 'price', type: ['null', 'Money'], default: null },
      { references: [{ name: 'Money', schema: money().name }] },
    )
    await publish(await approve(await propose(staff.author, money(), referring), staff.approver, staff.billing))

    expect(await rulesBroken(await propose(staff.author, money(CURRENCY)))).toEqual(['evolution/compatible'])
    const id = await approve(await propose(staff.author, money({ ...CURRENCY, default: 'EUR' })), staff.billing)
    expect(await unmet(id)).toEqual(['team:checkout'])
    await publish(await approve(id, staff.approver))
    expect(await versionOf(schema)).toBe(3)
  })

  test('a break in two compatible steps is still a break', async () => {
    const { withField } = await importOrders()
    await publish(
      await approve(await propose(staff.author, withField({ ...CURRENCY, default: 'EUR' })), staff.approver),
    )
    const id = await approve(await propose(staff.author, withField(CURRENCY)), staff.approver)
    await expect(publish(id)).rejects.toMatchObject({
      findings: [{ rule: 'evolution/compatible', message: expect.stringContaining('version 1') }],
    })
  })

  test('what cannot be decided passes only with a waiver that a security approver signs', async () => {
    const { schema } = await importOrders()
    const withPattern = (pattern) => ({
      kind: 'Schema',
      name: `${schema.name}.json`,
      owner: 'checkout',
      format: 'json-schema',
      text: JSON.stringify({ type: 'string', pattern }),
    })
    await staff.admin('POST /imports', { files: asFiles([withPattern('^(a+)b\\1$')]) })
    const id = await propose(staff.author, withPattern('^(a*)b\\1$'))
    const [{ rule, resource, about }] = (await staff.author('GET /proposals/:id', { id })).assessment.findings
    expect(rule).toBe('evolution/undecided')

    const waiver = await staff.author('POST /drafts/waiver', {
      rule,
      resource,
      about,
      reason: 'Checked by hand.',
      expires: '2099-01-01',
    })
    await staff.author('POST /proposals/:id/revisions', { id, revision: 1, edits: [waiver] })
    expect(await unmet(await approve(id, staff.approver))).toEqual(['security'])
    await publish(await approve(id, staff.security))
  })

  test('an admin has no way past review, and an import of a reviewed name is a proposal', async () => {
    const { schema, channel, consumer, withOptional } = await importOrders()
    const { added, proposal } = await staff.admin('POST /imports', { files: asFiles([withOptional('coupon')]) })
    expect([added, await versionOf(schema)]).toEqual([0, 1])
    await expect(staff.admin('POST /proposals/:id/publish', { id: proposal.id })).rejects.toMatchObject({ status: 409 })

    await publish(await approve(await propose(staff.author, { ...channel, description: 'Reviewed.' }), staff.approver))
    const governing = [
      { ...consumer, name: `${consumer.name}.twin` },
      { kind: 'Policy', name: 'default', owner: 'checkout' },
      {
        kind: 'Waiver',
        name: 'all',
        owner: 'checkout',
        rule: 'producer/acks',
        resource: `Channel/${channel.name}`,
        reason: 'None.',
        expires: '2099-01-01',
      },
    ]
    expect(await staff.admin('POST /imports', { files: asFiles(governing) })).toMatchObject({
      added: 0,
      proposal: { changes: 3 },
    })
  })

  test('an emergency takes a reason and a second person, alerts the owners, and opens a review', async () => {
    const { schema, withOptional } = await importOrders()
    const id = await propose(staff.author, withOptional('coupon'))
    const confirm = (by) => by('POST /proposals/:id/emergency/confirm', { id })
    await expect(confirm(staff.billing)).rejects.toMatchObject(refused(409, /first has to ask/))
    await expect(staff.admin('POST /proposals/:id/emergency', { id, reason: '' })).rejects.toMatchObject({
      status: 400,
    })
    await staff.admin('POST /proposals/:id/emergency', { id, reason: 'Checkout is down.' })
    await expect(confirm(staff.admin)).rejects.toMatchObject(refused(403, /second/))
    await expect(publish(id)).rejects.toMatchObject({ status: 409 })
    await confirm(staff.billing)

    expect((await staff.author('GET /schemas/:name', { name: schema.name })).versions[0]).toMatchObject({
      version: 2,
      mode: 'emergency',
      approvers: ['admin', 'billing'],
    })
    expect((await staff.approver('GET /notifications', {})).notifications[0].text).toMatch(/as an emergency/)
    const asked = async () => (await staff.approver('GET /inbox', {})).waiting.find((row) => row.id === id)?.asksMeTo
    expect(await asked()).toBe('review-emergency')
    await expect(staff.billing('POST /proposals/:id/emergency/review', { id, comment: 'Fine.' })).rejects.toMatchObject(
      { status: 403 },
    )
    await staff.approver('POST /proposals/:id/emergency/review', { id, comment: 'It was needed.' })
    expect(await asked()).toBeUndefined()
  })

  test('an emergency never stands in for a fixed rule, and does not outlive its revision', async () => {
    const { withField, withOptional, without, plan } = await importOrders()
    const declared = async (...changes) => {
      const id = await propose(staff.author, ...changes)
      await staff.admin('POST /proposals/:id/emergency', { id, reason: 'Checkout is down.' })
      return id
    }
    const confirm = (id) => staff.billing('POST /proposals/:id/emergency/confirm', { id })
    await expect(confirm(await declared(withField(CURRENCY)))).rejects.toMatchObject({
      findings: [{ rule: 'evolution/compatible' }],
    })
    await expect(confirm(await declared(without('email'), plan()))).rejects.toMatchObject(
      refused(409, /Security sign-off on "email"/),
    )
    const id = await declared(withOptional('coupon'))
    await staff.author('POST /proposals/:id/revisions', {
      id,
      revision: 1,
      edits: [{ resource: withOptional('other') }],
    })
    await expect(confirm(id)).rejects.toMatchObject(refused(409, /first has to ask/))
  })

  test('a vote or a waiver counts nowhere else', async () => {
    const { producer, producing } = await importOrders()
    const lossy = producing({}, { acks: 1 })
    const { resource: waiver } = await staff.author('POST /drafts/waiver', {
      rule: 'producer/acks',
      resource: `Service/${producer.name}`,
      about: `${lossy.produces[0].channel} acks=1`,
      reason: 'Latency.',
      expires: '2099-01-01',
    })
    const [voted, twin] = [await propose(staff.author, lossy, waiver), await propose(staff.author, lossy, waiver)]
    await approve(voted, staff.approver)
    expect(await unmet(twin)).toEqual(['team:checkout'])
    await publish(voted)
    expect(await rulesBroken(await propose(staff.author, { ...lossy, name: `${producer.name}.twin` }))).toEqual([
      'producer/acks',
    ])
  })

  test('a consumer that would be hurt signs, also when the proposal removes it or takes it over', async () => {
    const { consumer, without, plan, consuming } = await importOrders()
    for (const extra of [
      [],
      [`Service/${consumer.name}`],
      [{ ...consuming({ fields: ['order_id'] }), owner: 'checkout' }],
    ]) {
      const id = await approve(await propose(staff.author, without('total'), plan(), ...extra), staff.approver)
      expect(await unmet(id)).toEqual(['team:billing'])
    }
  })

  test('no consumer can veto a removal that the law requires', async () => {
    const { without, plan } = await importOrders()
    const id = await propose(
      staff.author,
      without('total'),
      plan({ fields: ['total'], legal: { basis: 'A court order.', deadline: '2099-01-01' } }),
    )
    await expect(staff.billing('POST /proposals/:id/votes', { id, verdict: 'request-changes' })).rejects.toMatchObject({
      status: 403,
    })
    expect(await unmet(await approve(id, staff.approver))).toEqual(['security'])
    await publish(await approve(id, staff.security))
  })

  test('the key, retention, access and dead-letter channel are reviewed like a schema', async () => {
    const { channel, deadLetters, consuming, consumer } = await importOrders()
    const otherDeadLetters = { ...deadLetters, name: `${deadLetters.name}2` }
    const rerouted = consuming({ deadLetter: { ...consumer.consumes[0].deadLetter, channel: otherDeadLetters.name } })
    expect(await unmet(await propose(staff.author, { ...channel, key: '{tenant_id}' }))).toEqual([
      'findings',
      'team:checkout',
      'team:billing',
    ])
    expect(await unmet(await propose(staff.author, { ...channel, retention: '1h' }))).toEqual(['team:checkout'])
    expect(await unmet(await propose(staff.author, { ...deadLetters, access: ['checkout'] }))).toEqual([
      'team:checkout',
    ])
    expect(await unmet(await propose(staff.author, otherDeadLetters, rerouted))).toEqual([
      'team:checkout',
      'team:billing',
    ])
  })

  test('a vote counts only while its voter holds the right, and a new right is shown', async () => {
    const { withOptional } = await importOrders()
    const id = await propose(staff.author, withOptional('coupon'))
    const late = await staff.instance.addPerson('late', ['approver'], ['checkout'])
    await approve(id, late)
    expect((await late('GET /proposals/:id', { id })).votes).toMatchObject([{ rightIsNew: true }])
    for (const [change, expected] of [
      [{ teams: [] }, ['team:checkout']],
      [{ teams: ['checkout'] }, []],
      [{ roles: ['author'] }, ['team:checkout']],
      [{ roles: ['approver'], disabled: true }, ['team:checkout']],
    ]) {
      await staff.admin('PATCH /users/:id', { id: late.id, ...change })
      expect(await unmet(id)).toEqual(expected)
    }
  })

  test('a request for changes holds a proposal until its reviewer relents, and a withdrawn one is closed', async () => {
    const { withOptional } = await importOrders()
    const id = await approve(await propose(staff.author, withOptional('coupon')), staff.approver)
    await staff.colleague('POST /proposals/:id/votes', { id, verdict: 'request-changes', comment: 'Not yet.' })
    await expect(publish(id)).rejects.toMatchObject(refused(409, /colleague asked for changes/))
    expect(await unmet(await approve(id, staff.colleague))).toEqual([])
    await expect(staff.colleague('POST /proposals/:id/withdraw', { id })).rejects.toMatchObject({ status: 403 })
    await staff.author('POST /proposals/:id/withdraw', { id })
    await expect(publish(id)).rejects.toMatchObject(refused(409, /already withdrawn/))
  })

  test('development needs no review, and the policy can say the same of safe additions', async () => {
    const { schema, withOptional, withFields } = await importOrders()
    await publish(await propose(staff.author, { ...schema, name: 'dev.orders' }))
    await staff.setPolicy({ approvals: { safeAddition: 0 }, fallbackTeam: 'billing' })
    await publish(await propose(staff.author, withOptional('coupon')))
    expect((await staff.author('GET /schemas/:name', { name: schema.name })).versions[0]).toMatchObject({
      version: 2,
      mode: 'exempt',
    })
    expect(await unmet(await propose(staff.author, withFields(ORDER_FIELDS)))).toContain('team:checkout')
  })

  test('the fallback team signs only where the owners cannot', async () => {
    const { channel } = await importOrders()
    const id = await propose(staff.approver, { ...channel, retention: '8d' })
    await expect(approve(id, staff.billing)).rejects.toMatchObject({ status: 403 })
    await staff.colleague('POST /proposals/:id/revisions', {
      id,
      revision: 1,
      edits: [{ resource: { ...channel, retention: '9d' } }],
    })
    await publish(await approve(id, staff.billing))
  })

  test('after all of that, the ledger verifies', async () => {
    const { token } = await staff.author('POST /tokens', { name: 'verify' })
    expect(await staff.instance.evseal(token, ['verify'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('entries hold'),
    })
    expect(staff.instance.log).not.toContain('"level":"error"')
  })
})
