import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { evseal, scratchFolder, writeFiles } from '@/lib/testing/command'
import { asFiles, orders } from '@/lib/testing/orders'
import { repositoryWith } from '@/lib/testing/repository'

const { all, schema, channel, producing, withField, withOptional } = orders()
const breaking = withField({ name: 'currency', type: 'string' })

async function check(cwd, ...args) {
  const { code, stdout } = await evseal(['check', ...args, '--json'], { cwd })
  const { counts, findings } = JSON.parse(stdout)
  return { code, counts, found: findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`) }
}

describe('with no base', () => {
  const files = (resources) => Object.fromEntries(asFiles(resources).map(({ path, text }) => [path, text]))

  test('a catalog that meets the rules passes', async () => {
    expect(await check(scratchFolder(files(all)), '.')).toMatchObject({
      code: 0,
      counts: { Event: 1, Channel: 2, Service: 2 },
      found: [],
    })
  })

  test("a finding on a producer's setting stands in its properties file", async () => {
    const folder = scratchFolder(files([...all, producing({ config: undefined })]))
    const service = files([producing({ config: undefined })])['Service.order-api.yaml'].replace(
      'validation:',
      'configFile: app/producer.properties\n    validation:',
    )
    const properties =
      '# Orders\r\nenable.idempotence = true\r\nacks: 1\r\ndelivery.timeout.ms=\\\r\n  1000\r\nauto.register.schemas false\r\n'
    writeFiles(folder, { 'Service.order-api.yaml': service, 'app/producer.properties': properties })
    expect(await check(folder, '.')).toMatchObject({ code: 1, found: ['producer/acks app/producer.properties:3'] })
  })

  test.each(['jsonschema', 'jstruct'])('a .%s file is found in a folder, as it is when named', async (ending) => {
    const folder = scratchFolder({ ...files(all), [`flawed.${ending}`]: '{"type": "text"}' })
    const { code, found } = await check(folder, '.')
    expect([code, found]).toEqual([1, expect.arrayContaining([`schema/valid flawed.${ending}:1`])])
  })

  test('a bare schema file is held to its format alone', async () => {
    const folder = scratchFolder({
      'good.avsc': '{"type":"record","name":"A","fields":[]}',
      'bad.avsc': '{\n"type":"record",\n"name":"A"\n"fields":[]}',
    })
    expect(await check(folder, 'good.avsc')).toMatchObject({ code: 0, found: [] })
    expect((await check(folder, 'bad.avsc')).found).toEqual([expect.stringMatching(/ bad\.avsc:4$/)])
  })

  test.each([[['missing.yaml']], [[]], [['.', '--base', 'main']], [['.', '--output', 'pdf']]])(
    '%j is unusable',
    async (args) => {
      expect((await evseal(['check', ...args], { cwd: scratchFolder(files(all)) })).code).toBe(2)
    },
  )
})

describe('with --base', () => {
  test('only what the branch introduces is reported, whatever has landed on the base since', async () => {
    const { folder, git, write, commit } = repositoryWith([...all, producing({}, { acks: 1 })])
    git('branch', 'feature')
    write(withOptional('landed_since'))
    commit()
    git('checkout', '-q', 'feature')
    write(withOptional('coupon'), { ...producing({}, { acks: 1 }), description: 'Takes orders.' })
    expect(await check(folder, 'events', '--base', 'main')).toMatchObject({ code: 0, found: [] })

    write(breaking)
    const line = breaking.text.split('\n').findIndex((text) => text.includes('currency'))
    const inSubfolder = await check(join(folder, 'events'), '.', '--base', 'main')
    expect(inSubfolder).toMatchObject({
      code: 1,
      found: [expect.stringMatching(`^evolution/compatible ${schema.name}.avsc:(${line}|${line + 1})$`)],
    })
  })

  test("an AsyncAPI document's references are followed into the base commit", async () => {
    const { folder, git, commit } = repositoryWith(all)
    const card = 'type: object\nproperties:\n  code: { type: string }\n'
    writeFiles(folder, {
      'api/asyncapi.yaml': `asyncapi: 3.0.0
info: { title: gift-cards }
channels: { issued: { messages: { issued: { $ref: '../common/messages.yaml#/issued' } } } }
`,
      'common/messages.yaml': "issued: { name: giftCardIssued, payload: { $ref: 'card.yaml' } }\n",
      'common/card.yaml': card,
    })
    git('add', '.')
    commit()
    const checkWith = (text) => (
      writeFiles(folder, { 'common/card.yaml': text }),
      check(folder, 'api/asyncapi.yaml', '--base', 'HEAD')
    )
    expect(await checkWith(`${card}  note: { type: string }\n`)).toMatchObject({ code: 0 })
    expect(await checkWith(card.replace('string', 'integer'))).toMatchObject({
      code: 1,
      found: expect.arrayContaining(['evolution/compatible common/card.yaml:3']),
    })
  })

  test('a deleted file removes its resources, but one that cannot be read does not', async () => {
    const { folder } = repositoryWith(all)
    const path = `events/Channel.${channel.name}.yaml`
    writeFiles(folder, { [path]: 'kind: [' })
    expect(await check(folder, 'events', '--base', 'HEAD')).toMatchObject({
      code: 2,
      found: [`file/unreadable ${path}:1`],
    })
    rmSync(join(folder, path))
    const { code, found } = await check(folder, 'events', '--base', 'HEAD')
    expect([code, found.map((finding) => finding.split(' ')[0])]).toEqual([
      1,
      ['evolution/sunset', ...Array(3).fill('catalog/references')],
    ])
  })

  test('each output form carries the place, the proof and the fix, and keeps names as text', async () => {
    const hostile = { ...channel, name: '::error::@team <b>%', events: undefined, retention: undefined }
    const { folder, write } = repositoryWith(all)
    write(breaking, hostile)
    const output = async (form) =>
      (await evseal(['check', 'events', '--base', 'HEAD', '--output', form], { cwd: folder })).stdout

    expect(await output('text')).toMatch(
      /value\.avsc:\d+:\d+ {2}error {2}evolution\/compatible\n.*"currency".*\n {2}For example: \{.*\n {2}Affects: invoicing \(billing\).*\n {2}Fix: /,
    )
    const [run] = JSON.parse(await output('sarif')).runs
    expect(run.tool.driver.rules.map(({ id }) => id)).toEqual(['evolution/compatible', 'topic/contract'])
    expect(run.results[0]).toMatchObject({
      level: 'error',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: `events/${schema.name}.avsc` },
            region: { startLine: expect.any(Number) },
          },
        },
      ],
    })
    expect((await output('github')).trim().split('\n')).toEqual([
      expect.stringMatching(
        /^::error file=events\/orders\.v1-value\.avsc,line=\d+,col=\d+,title=evolution\/compatible::.*%0AFor example/,
      ),
      expect.stringMatching(/^::error file=events\/Channel\.%3A%3Aerror%3A%3A@team <b>%25\.yaml,/),
      expect.stringMatching(/^Checked /),
    ])
    const mentions = (await output('markdown')).split('\n').filter((line) => line.includes('@team'))
    expect(mentions.length).toBeGreaterThan(1)
    expect(mentions.filter((line) => !line.startsWith('    '))).toEqual([])
  })
})
