import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import type { InputFile } from '@/lib/model/catalog-input'
import { ROLE_LABELS } from '@/lib/model/roles'
import { accountOf } from '../accounts/account'
import { ensureUser } from '../accounts/record-rights'
import { updateUser } from '../accounts/users'
import { issueToken } from '../accounts/tokens'
import { importFiles } from '../catalog/import-files'
import type { Context } from '../context'
import type { Prisma, User } from '../database/generated/client'
import { transact } from '../ledger/transact'
import { packagePath } from '../paths'
import { perform } from '../use-case'
import { DEMO_ROLES, demoEmail, type DemoRole } from './demo-accounts'
import { type Act, playDemoStory } from './demo-story'

type Cast = DemoRole | 'ci'
type TokenHolder = Exclude<Cast, 'viewer'>
const TOKEN_DAYS = 30

function shopFiles(): InputFile[] {
  const folder = packagePath('examples/shop')
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path: relative(folder, path), text: readFileSync(path, 'utf8') }))
}

function castMembers(): [Cast, Prisma.UserCreateInput][] {
  const people = DEMO_ROLES.map((role): [Cast, Prisma.UserCreateInput] => [
    role,
    {
      kind: 'person',
      name: `Demo ${ROLE_LABELS[role].toLowerCase()}`,
      email: demoEmail(role),
      roles: [role],
      inEveryTeam: role === 'approver' || role === 'security',
    },
  ])
  return [...people, ['ci', { kind: 'service', name: 'Demo pipeline', roles: ['author'] }]]
}

/** Fills a new demo, through the same use cases that users call. Every start gets fresh tokens. */
export async function seedDemo(context: Context): Promise<Record<TokenHolder, string>> {
  const users = new Map<Cast, User>()
  const tokens = await transact(context, null, async (write) => {
    const issued: [Cast, string][] = []
    for (const [part, data] of castMembers()) {
      const id = `demo-${part}`
      users.set(part, await ensureUser(write, { ...data, id }))
      if (part !== 'viewer') issued.push([part, (await issueToken(write, id, 'demo', TOKEN_DAYS)).token])
    }
    return Object.fromEntries(issued) as Record<TokenHolder, string>
  })

  const act: Act = async (part, useCase, input) => {
    const actor = accountOf(users.get(part) as User, (await context.store.current()).catalog)
    return (await perform(useCase, context, { actor }, () => input)) as never
  }
  if ((await context.store.current()).version === 0) {
    await act('admin', importFiles, { files: shopFiles() })
    await act('admin', updateUser, { id: 'demo-author', teams: ['checkout'] })
    await playDemoStory(act, (await context.store.current()).catalog)
  }
  return tokens
}
