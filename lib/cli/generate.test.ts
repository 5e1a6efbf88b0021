import { appendFileSync, chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeManifests } from '@/lib/interchange/xregistry/write'
import { Catalog } from '@/lib/model/catalog'
import { evseal, scratchFolder } from '@/lib/testing/command'
import { rivers } from '@/lib/testing/rivers'

const MANIFEST = 'rivers.xreg.json'
const STAND_IN = `#!/bin/sh
[ "$1" = --version ] && { echo "xrcg version 0.10.8"; exit; }
mkdir "$5/src" && echo "$6 $7" > "$5/src/producer.py"
`

/** A source as the portal drafts it and exports it. */
function repository() {
  const exported = writeManifests(Catalog.of(rivers().all))
  const cwd = scratchFolder({
    ...Object.fromEntries(exported.map(({ path, text }) => [path, text])),
    'bin/xrcg': STAND_IN,
  })
  chmodSync(join(cwd, 'bin/xrcg'), 0o755)
  const read = (path) => readFileSync(join(cwd, path), 'utf8')
  return {
    exported,
    read,
    at: (path) => join(cwd, path),
    run: (...args) => evseal(args, { cwd }),
    replace: (path, text, by) => writeFileSync(join(cwd, path), read(path).replaceAll(text, by)),
    async findings(pattern = /^generated/) {
      const { findings } = JSON.parse((await evseal(['check', MANIFEST, '--json'], { cwd })).stdout)
      return findings.filter(({ rule }) => pattern.test(rule)).map(({ rule, file }) => `${rule} ${file}`)
    },
  }
}

test("an authored source exports in the corpus's form, with its hit list beside it", async () => {
  const { exported, read, replace, findings } = repository()
  expect(exported.map(({ path }) => path)).toEqual([MANIFEST, 'rivers.hit-list.json'])
  const { messagegroups, endpoints } = JSON.parse(read(MANIFEST))
  expect(messagegroups.rivers.messages['rivers.level']).toMatchObject({
    envelope: 'CloudEvents/1.0',
    envelopemetadata: { type: { value: 'rivers.level' }, subject: { type: 'uritemplate', value: '{gauge_id}' } },
    dataschemaformat: 'JsonStructure/draft-02',
  })
  expect(Object.values(endpoints)).toMatchObject([{ protocol: 'MQTT/5.0' }])
  const ofThePack = /^(hit-list|model|template|describe|naming|structure|file|xregistry)\//
  expect(await findings(ofThePack)).toEqual([])

  replace('rivers.hit-list.json', '"level": 1.5', '"level": 1.5, "trend": 1')
  expect(await findings(/modelled/)).toEqual(['hit-list/modelled rivers.hit-list.json'])
})

test('check finds output that is stale or edited, and an edit is not overwritten', async () => {
  const { run, read, at, replace, findings } = repository()
  expect((await run('generate', MANIFEST)).stdout).toBe('Wrote generated/rivers.ts, and rivers.evseal.lock.\n')
  await run('docs', MANIFEST)
  expect(read('EVENTS.md')).toContain('| GET /levels | rest |')
  replace('EVENTS.md', '\n', '\r\n')
  expect(await findings()).toEqual([])

  appendFileSync(at('generated/rivers.ts'), '// mine\n')
  replace('rivers.hit-list.json', 'GET /levels', 'GET /heights')
  expect(await findings()).toEqual(['generated/untouched generated/rivers.ts', `generated/fresh ${MANIFEST}`])
  expect(await run('generate', MANIFEST)).toMatchObject({ code: 2, stderr: expect.stringContaining('would lose') })
  await run('generate', MANIFEST, '--force')
  await run('docs', MANIFEST)
  expect(await findings()).toEqual([])
})

test('another generator runs only at its pinned version', async () => {
  const { run, read, at, replace, findings } = repository()
  const generate = (...args) => run('generate', MANIFEST, '--generator', 'bin/xrcg', ...args, '--', '--style', 'a; b')
  expect((await generate()).stderr).toContain('--pin')
  expect((await generate('--pin', '0.11.0')).stderr).toContain('pinned at 0.11.0, but its version is 0.10.8')
  expect(existsSync(at('generated'))).toBe(false)

  await generate('--pin', '0.10.8')
  expect(read('generated/src/producer.py')).toBe('--style a; b\n')
  replace(MANIFEST, 'quarter of an hour', 'hour')
  expect(await findings()).toEqual([`generated/fresh ${MANIFEST}`])
  expect((await generate()).code).toBe(0)
  expect(await findings()).toEqual([])
})
