import { Connection, type ConnectionOptions, type Reader, Writer } from '@platformatic/kafka'
import { LIMITS } from '@/lib/model/limits'
import type { ConnectionSettings } from '../connection-settings'
import { Unanswered } from './cluster'

export interface Request {
  key: number
  version: number
  /** Whether this version has tagged fields in its headers. */
  isFlexible: boolean
  body: Buffer
}

/** Carries a request to the broker at `host:port`, and brings back the body of its reply. */
export interface Wire {
  send(address: string, request: Request): Promise<Buffer>
  close(): void
}

const MECHANISMS = { plain: 'PLAIN', 'scram-sha-256': 'SCRAM-SHA-256', 'scram-sha-512': 'SCRAM-SHA-512' } as const

const CAUSES: [pattern: RegExp, says: string][] = [
  [/SASL authentication failed/, 'refused the user name or the password'],
  [/suitable SASL mechanism/, 'does not offer this SASL mechanism'],
  [/ECONNREFUSED/, 'refused the connection'],
  [/ENOTFOUND|EAI_AGAIN/, 'has a name that does not resolve'],
  [/ALTNAME/, 'has a certificate for another name'],
  [/CERT_HAS_EXPIRED/, 'has a certificate that has run out'],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_SIGNATURE/,
    'has a certificate from an authority that is not trusted',
  ],
  [/ALERT_(BAD_CERTIFICATE|CERTIFICATE_|UNKNOWN_CA)/, 'wants a client certificate from an authority that it trusts'],
  [/TLS handshake failed|ERR_SSL/, 'did not complete a TLS handshake'],
  [/timed out/, `did not answer within ${LIMITS.brokerSeconds} seconds`],
  [
    /Connection closed|ECONNRESET|EPIPE/,
    'closed the connection, as it does when it expects TLS or SASL and gets neither',
  ],
]

/** In words of our own, because what a broker says may repeat what it was sent. */
function explain(address: string, error: unknown): Unanswered {
  let trail = ''
  for (let link = error; link instanceof Error; link = link.cause)
    trail += ` ${'code' in link && link.code} ${link.message}`
  const code = /\bE[A-Z]{4,}\b/.exec(trail)?.[0]
  const says = CAUSES.find(([pattern]) => pattern.test(trail))?.[1] ?? `could not be reached${code ? ` (${code})` : ''}`
  return new Unanswered(`${address} ${says}.`)
}

function optionsOf({ tls, sasl }: ConnectionSettings, host: string): ConnectionOptions {
  return {
    connectTimeout: LIMITS.brokerSeconds * 1000,
    requestTimeout: LIMITS.brokerSeconds * 1000,
    tls: tls && { ca: tls.authority, cert: tls.certificate, key: tls.key, passphrase: tls.passphrase },
    // Server name indication takes no IP address.
    tlsServerName: !/^[\d.]+$|:/.test(host),
    sasl: sasl && { ...sasl, mechanism: MECHANISMS[sasl.mechanism] },
  }
}

interface Line {
  connection: Connection
  /** Rejects with the first failure, which then answers every request: a slow broker is waited for once. */
  failure: Promise<never>
  fail(error: unknown): void
  opened: Promise<void>
}

function open(settings: ConnectionSettings, address: string): Line {
  const [, host = '', port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? []
  const connection = new Connection('evseal', optionsOf(settings, host))
  let fail: Line['fail'] = () => undefined
  const failure = new Promise<never>((_, reject) => (fail = (error) => reject(explain(address, error))))
  failure.catch(() => undefined)
  connection.on('error', fail)
  const opened = new Promise<void>((resolve) =>
    connection.connect(host, Number(port), (error) => (error ? fail(error) : resolve())),
  )
  return { connection, failure, fail, opened }
}

/** One connection to each broker, opened when it is first needed. */
export function socketWire(settings: ConnectionSettings): Wire {
  const lines = new Map<string, Line>()
  return {
    async send(address, { key, version, isFlexible, body }) {
      const line = lines.get(address) ?? open(settings, address)
      lines.set(address, line)
      const { connection, failure, fail, opened } = line
      await Promise.race([failure, opened])
      const reply = new Promise<Buffer>((resolve) =>
        connection.send(
          key,
          version,
          () => Writer.create().append(body),
          (_id: number, _key: number, _version: number, reader: Reader) => reader.buffer.buffer,
          isFlexible,
          isFlexible,
          (error, bytes) => (bytes && !error ? resolve(bytes) : fail(error)),
        ),
      )
      return Promise.race([failure, reply])
    },
    close() {
      for (const { connection } of lines.values()) connection.socket?.destroy()
    },
  }
}
