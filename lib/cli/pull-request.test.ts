// Runs the example workflows' own commands, on a local git repository and a real server.

import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { BINARY, PROJECT, runProgram, writeFiles } from '@/lib/testing/command'
import { company } from '@/lib/testing/company'
import { repositoryWith } from '@/lib/testing/repository'

const staff = company({})
let token
beforeAll(async () => ({ token } = await staff.admin('POST /tokens', { name: 'ci', serviceRole: 'author' })))

const example = (name) => parse(readFileSync(join(PROJECT, 'examples/ci', name), 'utf8'))
const TITLE = '-- Add coupons; $(touch hacked)'

const HOSTS = {
  GitHub: {
    scriptOf: (job) => example('github-actions.yml').jobs[job].steps.flatMap(({ run }) => run ?? []),
    variables: ({ base, branch }) => ({
      BASE: base,
      BRANCH: branch,
      TITLE,
      LINK: 'https://git.example.com/-/merge_requests/7',
      GITHUB_REPOSITORY: 'shop/events',
    }),
  },
  GitLab: {
    scriptOf: (job) => [
      ...example('gitlab-ci.yml')['.evseal'].before_script,
      ...example('gitlab-ci.yml')[`evseal-${job}`].script,
    ],
    variables: ({ base, branch, merge }) => ({
      CI_PROJECT_PATH: 'shop/events',
      CI_MERGE_REQUEST_DIFF_BASE_SHA: base,
      CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: branch,
      CI_MERGE_REQUEST_TITLE: TITLE,
      CI_MERGE_REQUEST_PROJECT_URL: 'https://git.example.com',
      CI_MERGE_REQUEST_IID: '7',
      CI_COMMIT_TITLE: `Merge branch '${branch}' into 'main'`,
      CI_COMMIT_SHA: merge,
    }),
  },
}

test.each(Object.keys(HOSTS))('%s: a branch is checked, proposed, waited for, and published on merge', async (host) => {
  const { all, schema, withField, withOptional } = await staff.importOrders()
  const { folder, git, write, commit, base } = repositoryWith(all)
  const state = { base, branch: `coupons-${host}`, merge: '' }
  // In place of `npm ci`, evseal is linked in. The host's own command line only writes down what it was asked.
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true })
  symlinkSync(BINARY, join(folder, 'node_modules/.bin/evseal'))
  writeFiles(folder, { 'package.json': '{}', 'tools/gh': '#!/bin/sh\necho "$@" >> gh.log\n' })
  chmodSync(join(folder, 'tools/gh'), 0o755)
  const job = (name) => {
    const script = HOSTS[host]
      .scriptOf(name)
      .filter((line) => line !== 'npm ci')
      .join('\n')
    const env = {
      ...HOSTS[host].variables(state),
      EVSEAL_URL: staff.instance.url,
      EVSEAL_TOKEN: token,
      PATH: `${folder}/tools:${process.env.PATH}`,
    }
    return runProgram('bash', ['-ec', script], { cwd: folder, env })
  }
  const proposals = async () => (await staff.author('GET /proposals', { branch: state.branch })).proposals

  git('checkout', '-qb', state.branch)
  write(withField({ name: 'coupon', type: 'string' }))
  commit('approver@example.com')
  expect(await job('check')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/evolution\/compatible[^]*Affects: t\d\.invoicing/),
  })
  expect((await job('approved')).code).toBe(1)

  write(withOptional('coupon'))
  const head = commit()
  expect((await job('check')).code).toBe(0)
  const waiting = job('approved')
  await expect.poll(proposals, { timeout: 60_000 }).toMatchObject([{ status: 'in-review', title: TITLE }])
  const [{ id }] = await proposals()
  expect(await staff.author('GET /proposals/:id', { id })).toMatchObject({
    revision: 2,
    link: 'https://git.example.com/-/merge_requests/7',
  })
  await expect(staff.approve(id, staff.approver)).rejects.toThrow('You wrote')
  const { token: colleagues } = await staff.colleague('POST /tokens', { name: 'laptop' })
  expect((await staff.instance.evseal(colleagues, ['approve', String(id)])).code).toBe(0)
  expect(await waiting).toMatchObject({ code: 0, stdout: expect.stringContaining(`/proposals/${id}`) })
  if (host === 'GitHub') expect(readFileSync(join(folder, 'gh.log'), 'utf8')).toContain(`/proposals/${id}`)

  git('checkout', '-q', 'main')
  git('merge', '-q', '--no-ff', '--no-edit', state.branch)
  state.merge = git('rev-parse', 'HEAD')
  if (host === 'GitHub') git('checkout', '-q', head)
  expect(await job('publish')).toMatchObject({ code: 0, stdout: expect.stringContaining('(version 2)') })
  expect((await staff.author('GET /schemas/:name', { name: schema.name })).text).toBe(withOptional('coupon').text)
})

test('a finding is the same offline, against the server, in the editor, on the proposal and at publish', async () => {
  const { all, withField } = await staff.importOrders()
  const breaking = withField({ name: 'currency', type: 'string' })
  const { folder, write } = repositoryWith(all)
  write(breaking)
  const run = async (...args) => JSON.parse((await staff.instance.evseal(token, [...args, '--json'], folder)).stdout)

  const proposed = await run('propose', 'events', '--title', 'Currency')
  const answers = [
    await run('check', 'events', '--base', 'HEAD'),
    await run('check', 'events', '--against', staff.instance.url),
    await staff.author('POST /checks', { edits: [{ resource: breaking }] }),
    (await staff.author('GET /proposals/:id', { id: proposed.id })).assessment,
    await run('publish', String(proposed.id)),
  ]
  const withoutFile = ({ findings }) => findings.map((finding) => ({ ...finding, file: undefined }))
  expect(proposed.findings).toMatchObject([
    { rule: 'evolution/compatible', witness: {}, affects: [{ team: 'billing' }] },
  ])
  for (const answer of answers) expect(withoutFile(answer)).toEqual(withoutFile(proposed))
})
