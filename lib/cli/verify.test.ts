import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { signCheckpoint } from '@/lib/ledger/checkpoint'
import { entryHash } from '@/lib/ledger/entry'
import { append, EMPTY_TREE } from '@/lib/ledger/merkle'
import { generateKeyPair, signerOf } from '@/lib/server/ledger/signer'
import { evseal, scratchFolder, writeFiles } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { onEachDatabase } from '@/lib/testing/on-each-database'
import { query } from '@/lib/testing/postgres'

onEachDatabase((database) => {
  const staff = company({ database })
  let folder, token, approved, receiptIndex, firstKey
  const saved = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'))
  const online = (...args) => staff.instance.evseal(token, ['verify', '--json', ...args], folder)

  async function offline(document, ...args) {
    writeFiles(folder, { 'proof.json': JSON.stringify(document) })
    const { code, stdout } = await evseal(['verify', 'proof.json', '--json', ...args], { cwd: folder })
    const { faults } = JSON.parse(stdout)
    expect(code).toBe(faults.length > 0 ? 1 : 0)
    return faults
  }

  beforeAll(async () => {
    approved = (await staff.importOrders()).withOptional('coupon')
    const id = await staff.propose(staff.author, approved)
    const comment = await staff.approver('POST /proposals/:id/comments', { id, body: 'Call me on 555 0100.' })
    receiptIndex = (await staff.publish(await staff.approve(id, staff.approver))).published[0].receipt
    await staff.approver('DELETE /comments/:id', { id: comment.id })
    ;({ token } = await staff.author('POST /tokens', { name: 'verify' }))
    folder = scratchFolder({ 'approved.avsc': approved.text, 'other.avsc': approved.text.replace('coupon', 'coupon ') })
    expect((await online('--save', 'ledger.json', '--save-checkpoint', 'checkpoint.json')).code).toBe(0)
    firstKey = saved('checkpoint.json').publicKey
  })

  test('an export verifies offline, and its entries hold no name, address or comment', async () => {
    expect(await offline(saved('ledger.json'), '--key', firstKey)).toEqual([])
    expect(JSON.stringify(saved('ledger.json').entries)).not.toMatch(/example\.com|555 0100|colleague/)
  })

  test.each([
    ['a changed entry', ({ entries }) => (entries[5].actor = 'someone'), 'Entry 5 was changed.'],
    ['a removed entry', ({ entries }) => entries.splice(5, 1), 'Entry 5 was removed.'],
    ['two entries swapped', ({ entries }) => entries.splice(5, 2, entries[6], entries[5]), 'Entry 5 is out of order.'],
    [
      'a forged copy of a version put first',
      ({ schemaVersions: all }) => all.unshift({ ...all[0], text: '"int"' }),
      'is listed twice.',
    ],
    ['a forged copy of a resource', ({ resources: all }) => all.unshift({ ...all[0], owner: 'x' }), 'is listed twice.'],
    ["a version's terms left out", ({ schemaVersions }) => delete schemaVersions[0].terms, 'does not have the id'],
    ['the last entry dropped', ({ entries }) => entries.pop(), 'but there are only'],
    [
      'an entry added',
      ({ entries }) => entries.push({ ...entries[0], index: entries.length, previous: entryHash(entries.at(-1)) }),
      'No checkpoint covers',
    ],
    [
      'a schema that is not the approved one',
      ({ schemaVersions }) => (schemaVersions[1].text = '"int"'),
      'Version 2 of Schema/t1.orders.v1-value is not the one',
    ],
    [
      'a resource that was never published',
      ({ resources }) => resources.push({ kind: 'Team', name: 'ghost' }),
      'never published it',
    ],
  ])('%s is found', async (_, tamper, fault) => {
    const ledger = saved('ledger.json')
    tamper(ledger)
    expect((await offline(ledger))[0]).toContain(fault)
  })

  test('a history that was rewritten and signed anew passes alone, but not against a pinned key or an earlier checkpoint', async () => {
    const ledger = saved('ledger.json')
    ledger.entries.at(-1).actor = 'someone'
    const key = signerOf(generateKeyPair())
    ledger.checkpoint = signCheckpoint(
      ledger.entries.reduce((tree, entry) => append(tree, entryHash(entry)).tree, EMPTY_TREE),
      key,
    )
    ledger.keys = [{ publicKey: key.publicKey, endorsement: null }]
    expect(await offline(ledger)).toEqual([])
    expect(await offline(ledger, '--key', firstKey)).toEqual([expect.stringContaining('not a trusted key')])
    expect(await offline(ledger, '--key', key.publicKey, '--checkpoint', 'checkpoint.json')).toEqual([
      expect.stringContaining('earlier checkpoint'),
    ])
  })

  test('a receipt names its approvers, matches only its own schema, and outlives its key', async () => {
    const receipt = await staff.author('GET /ledger/receipts/:index', { index: receiptIndex })
    expect(receipt.entry).toMatchObject({
      schema: { version: 2 },
      publication: { mode: 'reviewed', approvers: [staff.approver.id], authors: [staff.author.id] },
    })
    expect(await offline(receipt, '--schema', 'other.avsc')).toEqual([expect.stringContaining('not the text')])
    writeFiles(folder, { 'windows.avsc': `\uFEFF${receipt.resource.text}\n`.replaceAll('\n', '\r\n') })
    expect(await offline(receipt, '--schema', 'windows.avsc')).toEqual([])
    expect(await offline({ ...receipt, entry: { ...receipt.entry, actor: 'someone' } })).toEqual([
      expect.stringContaining('not in the ledger'),
    ])

    const { publicKey } = await staff.admin('POST /ledger/keys', {})
    const later = await staff.author('GET /ledger/receipts/:index', { index: receiptIndex })
    expect(later.checkpoint.publicKey).toBe(publicKey)
    for (const held of [receipt, later])
      expect(await offline(held, '--key', firstKey, '--schema', 'approved.avsc')).toEqual([])
    expect((await online('--checkpoint', 'checkpoint.json')).code).toBe(0)
  })

  test('an export verifies in whatever order and layout a tool has rewritten it', async () => {
    const reversed = Object.fromEntries(Object.entries(saved('ledger.json')).reverse())
    writeFiles(folder, { 'pretty.json': `\uFEFF${JSON.stringify(reversed, null, 2).replaceAll('\n', '\r\n')}` })
    expect(await evseal(['verify', 'pretty.json', '--save', 'pretty.json'], { cwd: folder })).toMatchObject({ code: 0 })
    expect(await evseal(['verify', 'pretty.json'], { cwd: folder })).toMatchObject({ code: 0 })
  })

  test('an export that is cut short is unusable, and replaces no saved one', async () => {
    const whole = saved('ledger.json')
    writeFiles(folder, { 'short.json': JSON.stringify(whole).slice(0, -2) })
    expect(await evseal(['verify', 'short.json', '--save', 'ledger.json'], { cwd: folder })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('short.json: It is cut short.'),
    })
    expect(saved('ledger.json')).toEqual(whole)
  })

  test('a file that is no proof is unusable input', async () => {
    expect(await evseal(['verify', 'approved.avsc'], { cwd: folder })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('approved.avsc: '),
    })
  })

  test('a ledger with more content than one query reads is whole', async () => {
    const files = ['a', 'b', 'c', 'd'].map((name) => ({ path: `${name}.avsc`, text: `"int"${' '.repeat(3_000_000)}` }))
    expect((await staff.admin('POST /imports', { files })).added).toBe(4)
    expect((await online()).code).toBe(0)
  })

  if (database !== 'PostgreSQL') return
  test.each([
    ['SchemaVersion', 'schemaId', '(SELECT max(id) FROM "SchemaId")'],
    ['SchemaVersion', 'withdrawn', 'true'],
    ['SchemaVersion', 'supersededAt', `'2001-01-01T00:00:00.000Z'`],
    ['SchemaVersion', 'references', `'[{"name":"a","schema":"a","version":1}]'`],
    ['SchemaId', 'guid', 'gen_random_uuid()'],
    ['Publication', 'at', `'2001-01-01'`],
  ])('a change to %s.%s in the database is found', async (table, column, value) => {
    const sql = (text) => query(staff.instance.env.DATABASE_URL, text)
    await sql(
      `ALTER TABLE "${table}" ADD kept text; UPDATE "${table}" SET kept = to_json("${column}"), "${column}" = ${value}`,
    )
    const { stdout } = await online()
    const asItWas = `json_populate_record(NULL::"${table}", json_build_object('${column}', kept::json))`
    await sql(`UPDATE "${table}" SET "${column}" = (${asItWas})."${column}"; ALTER TABLE "${table}" DROP kept`)
    expect(JSON.parse(stdout).faults).toContain(
      `Version 2 of Schema/${approved.name} does not have the id, references or dates that it was published with.`,
    )
    expect((await online()).code).toBe(0)
  })

  test('a schema that is changed in the database is found', async () => {
    await query(staff.instance.env.DATABASE_URL, `UPDATE "Content" SET body = replace(body, 'coupon', 'backdoor')`)
    const { code, stdout } = await online()
    expect([code, JSON.parse(stdout).faults]).toEqual([
      1,
      expect.arrayContaining([`Version 2 of Schema/${approved.name} is not the one that was published.`]),
    ])
  })
})
