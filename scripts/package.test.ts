// Installs the package into an empty folder, as its users do. TEST_INSTALL_FROM names another source, such as a git URL.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { cleanEnvironment, PROJECT, runProgram, scratchFolder } from '@/lib/testing/command'
import { withOptional } from '@/lib/testing/registry'

const NOBODY = 65534

const folder = scratchFolder({
  'package.json': '{ "type": "module" }',
  'use.ts': `
    import { compareSchemas } from 'evseal'
    import { createProducer } from 'evseal/runtime'
    const verdict: 'compatible' | 'incompatible' | 'unknown' = compareSchemas({ format: 'avro', old: '"long"', new: '"int"' }).verdict
    // @ts-expect-error There is no such format, which only real types can tell.
    const wrong = () => compareSchemas({ format: 'xml', old: '', new: '' })
    console.log(verdict, typeof createProducer)`,
})

beforeAll(() => {
  const npm = (cwd, ...args) =>
    String(execFileSync('npm', [...args, '--loglevel=error'], { cwd, env: cleanEnvironment })).trim()
  const source =
    process.env.TEST_INSTALL_FROM ??
    join(folder, npm(PROJECT, 'pack', '--ignore-scripts', '--pack-destination', folder))
  npm(folder, 'install', '--prefer-offline', '--no-audit', source)
  chmodSync(folder, 0o755)
}, 600_000)

test('the library and the runtime import with their types', async () => {
  const options = [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--types',
    'node',
    '--typeRoots',
    join(PROJECT, 'node_modules/@types'),
  ]
  expect(
    await runProgram(join(PROJECT, 'node_modules/.bin/tsc'), [...options, 'use.ts'], { cwd: folder }),
  ).toMatchObject({ code: 0, stdout: '' })
  expect((await runProgram(process.execPath, ['use.js'], { cwd: folder })).stdout).toBe('incompatible function\n')
})

test('a user who is not root serves the portal, and gets a change through review', async () => {
  const home = scratchFolder()
  chmodSync(home, 0o777)
  const binary = join(folder, 'node_modules/.bin/evseal')
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {}
  const server = spawn(binary, ['serve', '--demo', '--port', '0', '--json'], {
    ...account,
    cwd: home,
    env: { ...cleanEnvironment, HOME: home },
  })
  onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))))
  let log = ''
  server.stderr.on('data', (chunk) => (log += chunk))
  const [line] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    once(server, 'exit').then(() => Promise.reject(new Error(log))),
  ])
  const { url, tokens } = JSON.parse(line)

  const page = await (await fetch(`${url}/sign-in`)).text()
  const assets = [...page.matchAll(/"(\/_next\/static\/[^"\\]+)"/g)].map(([, path]) => path)
  expect(assets).not.toEqual([])
  for (const path of [...assets, '/workers/monaco.js']) expect((await fetch(url + path)).status, path).toBe(200)
  const headers = { authorization: `Bearer ${tokens.author}` }
  expect((await fetch(`${url}/api/v1/resources/Service/order-service/asyncapi`, { headers })).status).toBe(200)

  const cwd = scratchFolder({
    'refund.json': JSON.stringify({
      kind: 'Schema',
      name: 'refund',
      owner: 'payments',
      format: 'avro',
      text: withOptional(),
    }),
  })
  const run = (token, ...args) => runProgram(binary, args, { cwd, env: { EVSEAL_URL: url, EVSEAL_TOKEN: token } })
  const { id } = JSON.parse((await run(tokens.author, 'propose', 'refund.json', '--title', 'Refunds', '--json')).stdout)
  for (const args of [['approve', String(id)], ['publish', String(id)], ['verify']])
    expect(await run(tokens.approver, ...args)).toMatchObject({ code: 0 })
  expect(readdirSync(home)).toEqual([])
})
