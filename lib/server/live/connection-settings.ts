import { X509Certificate } from 'node:crypto'
import { createSecureContext } from 'node:tls'
import * as z from 'zod'

export const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const

const succeeds = (attempt: () => unknown): boolean => {
  try {
    return Boolean(attempt())
  } catch {
    return false
  }
}

const server = z
  .string()
  .trim()
  .max(260)
  .regex(/^([\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}$/, 'Write a host and port, such as kafka.example.com:9093.')
  .refine((address) => Number(address.split(':').at(-1)) < 2 ** 16, 'A port is below 65536.')

const pem = z.string().trim().max(1_000_000)
const certificates = pem.refine((text) => succeeds(() => new X509Certificate(text)), 'Give a certificate in PEM form.')

const tls = z
  .strictObject({
    authority: certificates.optional().describe("The default is Node's list of public authorities."),
    certificate: certificates.optional().describe("The client's, for mutual TLS."),
    key: pem.optional(),
    passphrase: z.string().max(1000).optional(),
  })
  .refine(({ certificate, key }) => !certificate === !key, 'Mutual TLS takes both a certificate and its key.')
  .refine(
    ({ certificate: cert, key, passphrase }) =>
      !cert || !key || succeeds(() => createSecureContext({ cert, key, passphrase })),
    "The key is not in PEM form, is not the certificate's, or has another passphrase.",
  )

export const connectionSettings = z.strictObject({
  servers: z.array(server).min(1).max(20).describe('The bootstrap servers.'),
  tls: tls.optional().describe('Left out, the connection is not encrypted.'),
  sasl: z
    .strictObject({
      mechanism: z.enum(MECHANISMS),
      username: z.string().min(1).max(1000),
      password: z.string().min(1).max(4000),
    })
    .optional(),
})
export type ConnectionSettings = z.infer<typeof connectionSettings>
