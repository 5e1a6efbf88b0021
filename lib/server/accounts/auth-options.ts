import type { AuthOptions, User } from 'next-auth'
import type { CredentialsConfig } from 'next-auth/providers/credentials'
import type { OAuthConfig } from 'next-auth/providers/oauth'
import type { OidcConfig } from '../config'
import type { Context } from '../context'
import { demoEmail } from '../demo/demo-accounts'
import { logError } from '../log'
import { Refusal } from '../refusal'
import { admitOidcUser } from './admit-oidc-user'
import { checkPassword } from './check-password'
import { lastUserOf } from './known-browser'
import { TooOften } from './rate'
import { SESSION_COOKIE, SESSION_SECONDS, sessionSecret, startSession } from './session'

function formProvider(
  id: string,
  authorize: (form: Record<string, unknown>, cookies?: string) => Promise<User | null>,
): CredentialsConfig {
  return {
    id,
    name: id,
    type: 'credentials',
    credentials: {},
    authorize: (form, { headers }) => authorize(form ?? {}, headers?.cookie).catch(throwCode),
  }
}

/** next-auth puts an error's message in the address bar, so it gets a code and no more. */
function throwCode(error: unknown): never {
  if (error instanceof TooOften) throw new Error('TooManyAttempts')
  if (error instanceof Refusal) throw new Error('Busy')
  logError('sign-in', error)
  throw new Error('Unavailable')
}

function passwordProvider(context: Context): CredentialsConfig {
  return formProvider('password', async (form, cookies) => {
    const email = String(form.email).trim().toLowerCase().replaceAll('\0', '').slice(0, 254)
    const guess = { email, password: String(form.password), knownAs: lastUserOf(context, cookies) }
    const user = await checkPassword(guess, () => context.db.user.findFirst({ where: { email, disabled: false } }))
    return user ? { id: user.id } : null
  })
}

function demoProvider({ db }: Context): CredentialsConfig {
  return formProvider('demo', ({ role }) =>
    db.user.findFirst({ where: { email: demoEmail(String(role)), disabled: false }, select: { id: true } }),
  )
}

function oidcProvider(context: Context, oidc: OidcConfig): OAuthConfig<Record<string, unknown>> {
  return {
    id: 'oidc',
    name: oidc.name,
    type: 'oauth',
    wellKnown: `${oidc.issuer}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    authorization: { params: { scope: oidc.scope } },
    checks: ['pkce', 'state', 'nonce'],
    idToken: true,
    userinfo: {
      // Providers differ in which of the two holds the email and the groups.
      async request({ client, tokens }) {
        const tokenSet = tokens as Parameters<typeof client.userinfo>[0] & { claims(): object }
        return {
          ...(client.issuer.metadata.userinfo_endpoint ? await client.userinfo(tokenSet) : {}),
          ...tokenSet.claims(),
        }
      },
    },
    profile: async (claims) => ({ id: (await admitOidcUser(context, oidc, claims)) ?? REFUSED }),
  }
}

const REFUSED = 'refused'

export function authOptionsOf(context: Context): AuthOptions {
  const { config, isDemo, db, url } = context
  const secure = url.startsWith('https:')
  return {
    secret: sessionSecret(context),
    session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: { httpOnly: true, sameSite: 'lax', path: '/', secure } },
    },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    providers: [
      passwordProvider(context),
      ...(config.oidc ? [oidcProvider(context, config.oidc)] : []),
      ...(isDemo ? [demoProvider(context)] : []),
    ],
    callbacks: {
      signIn: ({ user }) => user.id !== REFUSED,
      jwt: async ({ token, user }) =>
        user ? { sub: user.id, sessionId: await startSession(context, user.id).catch(throwCode) } : token,
    },
    events: {
      signOut: async ({ token }) => void (await db.session.deleteMany({ where: { id: String(token.sessionId) } })),
    },
    logger: { error: (code, detail) => logError(`sign-in ${code}`, 'error' in detail ? detail.error : detail) },
  }
}
