import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import Provider from 'oidc-provider'
import { Instance, PASSWORD } from '@/lib/testing/instance'
import { expect, open, test } from './fixtures'

const server = createServer()
/** Whom the identity provider signs in next. */
let visitor = {}
let instance: Instance

test.beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const issuer = `http://127.0.0.1:${server.address().port}`
  instance = await Instance.withAdmin({
    env: {
      EVSEAL_OIDC_ISSUER: issuer,
      EVSEAL_OIDC_CLIENT_ID: 'evseal',
      EVSEAL_OIDC_CLIENT_SECRET: 'client secret',
      EVSEAL_OIDC_NAME: 'Example ID',
      EVSEAL_OIDC_ROLES: 'architects=approver,engineers=author',
    },
  })
  await instance.admin('POST /teams', { name: 'checkout', groups: ['checkout-people'] })

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'evseal',
        client_secret: 'client secret',
        redirect_uris: [`${instance.url}/api/auth/callback/oidc`],
      },
    ],
    claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
    cookies: { keys: ['test'] },
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_, accountId) => ({ accountId, claims: () => visitor }),
  })
  const handle = provider.callback()
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return handle(request, response)
    const grant = new provider.Grant({ accountId: visitor.sub, clientId: 'evseal' })
    grant.addOIDCScope('openid email profile')
    await provider.interactionFinished(request, response, {
      login: { accountId: visitor.sub },
      consent: { grantId: await grant.save() },
    })
  })
})

test.afterAll(async () => {
  await instance?.stop()
  server.close()
})

async function signOn(visit, claims) {
  visitor = { email_verified: true, ...claims }
  const page = await visit(instance)
  await open(page, '/settings/account')
  await page.getByRole('button', { name: 'Continue with Example ID' }).click()
  return page
}

test("an identity provider's groups give roles and teams, and take them away again", async ({ visit }) => {
  const architect = { sub: '1', email: 'Architect@example.com', name: 'Architect' }
  const first = await signOn(visit, { ...architect, groups: ['architects', 'checkout-people'] })
  await expect(first.getByRole('definition')).toHaveText(['architect@example.com', 'Viewer, Approver', 'checkout'])
  await signOn(visit, { ...architect, groups: ['engineers'] }).then((page) => page.waitForURL('**/settings/account'))
  await first.reload()
  await expect(first.getByRole('definition')).toHaveText(['architect@example.com', 'Viewer, Author', 'None'])
})

test('an address that the provider has not verified takes over no account', async ({ visit }) => {
  for (const email_verified of [false, undefined]) {
    const page = await signOn(visit, { sub: '2', email: 'admin@example.com', email_verified })
    await expect(page.getByRole('main').getByRole('alert')).toContainText('unverified or taken')
  }
})

test('a password signs in to the page that was asked for, but never to another site', async ({ visit }) => {
  const page = await visit(instance)
  const signIn = async (password) => {
    await page.getByLabel('Email').fill('ADMIN@example.com')
    await page.getByLabel('Password').fill(password)
    await page.getByRole('button', { name: 'Sign in', exact: true }).click()
  }
  await open(page, '/teams/checkout')
  await signIn('not the password')
  await expect(page.getByRole('main').getByRole('alert')).toContainText('do not match')
  await signIn(PASSWORD)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('checkout')

  await open(page, '/sign-in?next=//elsewhere.example')
  await signIn(PASSWORD)
  await expect(page).toHaveURL(`${instance.url}/`)
})
