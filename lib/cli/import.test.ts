import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { scratchFolder } from '@/lib/testing/command'
import { corpusFiles, corpusPath, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { Instance } from '@/lib/testing/instance'
import { onEachDatabase } from '@/lib/testing/on-each-database'

onEachDatabase((database) => {
  let instance, token
  const run = async (args, cwd?) => {
    const { code, stdout, stderr } = await instance.evseal(token, [...args, '--json'], cwd)
    return { code, stderr, ...JSON.parse(stdout) }
  }
  beforeAll(async () => {
    instance = await Instance.withAdmin({ database })
    ;({ token } = await instance.admin('POST /tokens', { name: 'import' }))
  })
  afterAll(() => instance?.stop())

  test.skipIf(!hasCorpora)('the real manifests load, survive a crash, and export with nothing lost', async () => {
    const { totals } = JSON.parse(readCorpus('xreg', 'expected.json'))
    const { manifests, endpoints, messageGroups, messages, eventTypesDistinct: eventTypes, schemas } = totals
    expect(await run(['import', corpusPath('xreg'), '--owner', 'feeds'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Reading files'),
      counts: { Source: manifests, Event: eventTypes, Schema: schemas.all },
      manifests: { manifests, endpoints, messageGroups, messages, eventTypes, schemas: schemas.all },
    })
    await instance.stop('SIGKILL')
    await instance.launch()

    const folder = scratchFolder()
    await run(['export', folder, '--as', 'xregistry'])
    const originals = corpusFiles('xreg', '.xreg.json')
    expect(readdirSync(folder).sort()).toEqual(originals.map(({ path }) => path).sort())
    for (const { path, text } of originals)
      expect(JSON.parse(readFileSync(join(folder, path), 'utf8')), path).toEqual(JSON.parse(text))

    const again = await run(['import', corpusPath('xreg')])
    expect([again.added, again.proposal]).toEqual([0, undefined])
    const { code, files, findings } = await run(['export', scratchFolder(), '--as', 'asyncapi'])
    expect([code, files, new Set(findings.map(({ rule }) => rule))]).toEqual([1, [], new Set(['security/scheme'])])
  })

  test('a malformed, an empty and an oversized file each get their place and cause, and the rest loads', async () => {
    const folder = scratchFolder({
      'good.yaml': 'kind: Team\nname: survivors\n',
      'broken.xreg.json': '{\n  "endpoints": {\n    "a": ,\n  }\n}',
      'empty.yaml': '',
      'huge.xreg.json': `{"description":"${'é'.repeat(6 * 1024 * 1024)}"}`,
      'typo.yaml': 'kind: Channel\nname: x\nretension: 7d\n',
    })
    const { code, added, findings } = await run(['import', '.'], folder)
    expect([code, added]).toEqual([1, 1])
    expect(findings.map(({ file, line, message, fix }) => `${file}:${line} ${message} ${fix}`)).toEqual([
      expect.stringMatching(/^broken\.xreg\.json:3 /),
      expect.stringMatching(/^empty\.yaml:1 .*empty/),
      expect.stringMatching(/^huge\.xreg\.json:1 .*10 MiB/),
      expect.stringMatching(/^typo\.yaml:3 .*"retention"/),
    ])
    expect((await run(['import', 'empty.yaml'], folder)).code).toBe(2)
  })

  test('an export imports as no change, versions and all', async () => {
    expect((await run(['import', 'examples/shop'])).code).toBe(0)
    expect(
      await instance.admin('GET /schemas/:name', { name: 'com.example.shop.billing.PaymentAuthorised' }),
    ).toMatchObject({ latest: 3 })
    const folder = scratchFolder()
    await run(['export', folder])
    const { code, added, proposal } = await run(['import', folder])
    expect([code, added, proposal]).toEqual([0, 0, undefined])
  })

  test('imported history keeps its dates', async () => {
    const supersededAt = '2020-02-03T04:05:06Z'
    const schema = { kind: 'Schema', name: 'dated', file: 'v2.avsc', history: [{ file: 'v1.avsc', supersededAt }] }
    const files = { 'dated.json': JSON.stringify(schema), 'v1.avsc': '"int"', 'v2.avsc': '"long"' }
    expect((await run(['import', scratchFolder(files)])).added).toBe(1)
    const exported = (await instance.admin('GET /export', {})).files
    expect(exported.find(({ path }) => path === 'schemas/dated.yaml').text).toContain(supersededAt)
  })

  test('search finds an event by a field, however that is spelled', async () => {
    for (const q of ['coupon_code', 'couponCode', 'COUPON CODE', 'cupon_code']) {
      const { hits } = await instance.admin('GET /search', { q })
      expect(hits[0], q).toMatchObject({
        kind: 'Event',
        name: 'com.example.shop.order.placed',
        fields: [{ path: 'coupon_code' }],
      })
    }
  })
})
