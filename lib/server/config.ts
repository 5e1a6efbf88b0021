import * as z from 'zod'
import { type Role, ROLES } from '@/lib/model/roles'
import { Refusal } from './refusal'

const address = z.url({ protocol: /^https?$/, error: 'must be an http or https address' })

const GROUP_ROLES_FORM = `must read GROUP=ROLE,… with roles from ${ROLES.join(', ')}`

const groupRoles = z
  .string()
  .transform((text) => text.split(',').map((pair) => pair.split(/=(?=[^=]*$)/).map((part) => part.trim())))
  .pipe(z.array(z.tuple([z.string(), z.enum(ROLES, GROUP_ROLES_FORM)], GROUP_ROLES_FORM)))

const environment = z
  .object({
    DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: 'must be a postgresql:// address' }).optional(),
    EVSEAL_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
    EVSEAL_PUBLIC_URL: address
      .refine((url) => !URL.canParse(url) || new URL(url).pathname === '/', 'must have no path')
      .optional(),
    EVSEAL_SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
    EVSEAL_MAIL_FROM: z.string().optional(),
    EVSEAL_OIDC_ISSUER: address.optional(),
    EVSEAL_OIDC_CLIENT_ID: z.string().optional(),
    EVSEAL_OIDC_CLIENT_SECRET: z.string().optional(),
    EVSEAL_OIDC_NAME: z.string().default('single sign-on'),
    EVSEAL_OIDC_SCOPE: z.string().default('openid email profile'),
    EVSEAL_OIDC_GROUPS_CLAIM: z.string().default('groups'),
    EVSEAL_OIDC_ROLES: groupRoles.default([]),
  })
  .refine((env) => !env.EVSEAL_OIDC_ISSUER || (env.EVSEAL_OIDC_CLIENT_ID && env.EVSEAL_OIDC_CLIENT_SECRET), {
    path: ['EVSEAL_OIDC_ISSUER'],
    error: 'needs EVSEAL_OIDC_CLIENT_ID and EVSEAL_OIDC_CLIENT_SECRET',
  })
  .refine((env) => !env.EVSEAL_SMTP_URL || env.EVSEAL_MAIL_FROM, {
    path: ['EVSEAL_SMTP_URL'],
    error: 'needs EVSEAL_MAIL_FROM',
  })

export interface OidcConfig {
  issuer: string
  clientId?: string
  clientSecret?: string
  name: string
  scope: string
  groupsClaim: string
  groupRoles: [group: string, role: Role][]
}

export interface Config {
  databaseUrl?: string
  secret?: string
  publicUrl?: string
  mail?: { url: string; from?: string }
  oidc?: OidcConfig
}

export function readConfig(variables: NodeJS.ProcessEnv): Config {
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)))
  if (!parsed.success) {
    throw new Refusal(
      'invalid',
      [...new Set(parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`))].join('\n'),
    )
  }
  const env = parsed.data
  return {
    databaseUrl: env.DATABASE_URL,
    secret: env.EVSEAL_SECRET,
    publicUrl: env.EVSEAL_PUBLIC_URL && new URL(env.EVSEAL_PUBLIC_URL).origin,
    mail: env.EVSEAL_SMTP_URL ? { url: env.EVSEAL_SMTP_URL, from: env.EVSEAL_MAIL_FROM } : undefined,
    oidc: env.EVSEAL_OIDC_ISSUER
      ? {
          issuer: env.EVSEAL_OIDC_ISSUER.replace(/\/$/, ''),
          clientId: env.EVSEAL_OIDC_CLIENT_ID,
          clientSecret: env.EVSEAL_OIDC_CLIENT_SECRET,
          name: env.EVSEAL_OIDC_NAME,
          scope: env.EVSEAL_OIDC_SCOPE,
          groupsClaim: env.EVSEAL_OIDC_GROUPS_CLAIM,
          groupRoles: env.EVSEAL_OIDC_ROLES,
        }
      : undefined,
  }
}
