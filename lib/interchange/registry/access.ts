import * as z from 'zod'

const headerValue = z
  .string()
  .trim()
  .max(16_000)
  .regex(/^[\x21-\x7e]+$/, 'Write it in ASCII, with no spaces.')
const pem = z.string().max(100_000).includes('-----BEGIN ', 'Give it as PEM text.')

export const credentials = z
  .strictObject({
    user: z.string().max(1000).optional().describe('With password: basic authentication, such as an API key.'),
    password: z.string().max(16_000).optional(),
    token: headerValue.optional().describe('A bearer token.'),
    cluster: headerValue.optional().describe("Confluent Cloud's target-sr-cluster."),
    identityPool: headerValue.optional().describe("Confluent Cloud's Confluent-Identity-Pool-Id."),
    certificate: pem.optional().describe('A client certificate.'),
    key: pem.optional().describe("The client certificate's private key."),
    authority: pem.optional().describe("The authority that signed the registry's own certificate."),
  })
  .refine(({ user, password, token }) => !token || !(user || password), 'Give a password or a token, not both.')
  .refine(({ certificate, key }) => !certificate === !key, 'A client certificate and its key go together.')
export type Credentials = z.infer<typeof credentials>

/** Where a registry is, and how to sign in to it. */
export interface Access {
  /** With no credentials, and no slash at its end. */
  url: string
  credentials: Credentials
}

export const registryUrl = z
  .string()
  .trim()
  .max(2000)
  .refine(
    (text) => /^https?:\/\/[^?#]+$/i.test(text) && URL.canParse(text),
    'Write an http or https address with no query, such as https://registry.example.com:8081.',
  )

/** Moves a user and password out of the address, which is shown to people. */
export function accessOf(address: string, given: Credentials = {}): Access {
  const { origin, pathname, username, password } = new URL(address)
  const decoded = (text: string): string =>
    new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? ''
  const inAddress = username || password ? { user: decoded(username), password: decoded(password) } : {}
  return { url: origin + pathname.replace(/\/+$/, ''), credentials: { ...given, ...inAddress } }
}

export function headersOf({ user, password, token, cluster, identityPool }: Credentials): Record<string, string> {
  const login = new TextEncoder().encode(`${user ?? ''}:${password ?? ''}`)
  return {
    ...((user || password) && { authorization: `Basic ${btoa(String.fromCharCode(...login))}` }),
    ...(token && { authorization: `Bearer ${token}` }),
    ...(cluster && { 'target-sr-cluster': cluster }),
    ...(identityPool && { 'confluent-identity-pool-id': identityPool }),
  }
}
