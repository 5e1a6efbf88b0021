import * as z from 'zod'
import { secretsIn } from '@/lib/interchange/hit-list/secrets'
import { Unusable } from '@/lib/interchange/hit-list/unusable'
import { LIMITS } from '@/lib/model/limits'
import type { Gate } from './allowed-hosts'

export const visitInput = z.strictObject({
  url: z.string().trim().max(4000).optional(),
  seconds: z.int().min(1).max(LIMITS.probeSeconds).default(10).describe('How long to wait, or to listen.'),
  credential: z
    .strictObject({
      in: z.enum(['header', 'query', 'login']),
      name: z.string().regex(/^[\w.@-]+$/, 'Write the name of a header, a parameter or a user.'),
      value: z.string().regex(/^[\x20-\x7e]+$/, 'Write it in ASCII, on one line.'),
    })
    .optional()
    .describe('Used for this call, and never stored.'),
})

/** One bounded contact with upstream. */
export interface Visit {
  address: URL
  headers: Record<string, string>
  login?: { username: string; password: string }
  secrets: string[]
  seconds: number
  gate: Gate
}

export const TOO_LARGE = `It sent more than the limit of ${LIMITS.fileSize / 1024 / 1024} MiB.`

export function planVisit({ url = '', seconds, credential }: z.output<typeof visitInput>, gate: Gate): Visit {
  const isMqtt = /^mqtts?:/i.test(url)
  const variable = isMqtt
    ? undefined
    : /\{[^{}]*\}/.exec(credential ? url.replace(`={${credential.name}}`, '=') : url)?.[0]
  if (variable) throw new Unusable(`Put a real value in place of ${variable}.`)
  // In a topic, # is a wildcard, and a variable stands for any one level.
  const written = isMqtt ? url.replace(/(?<=\/)[^/]*\{[^{}/]*\}[^/]*/g, '+').replaceAll('#', '%23') : url
  if (!URL.canParse(written)) throw new Unusable('Write a whole address, such as https://api.example.org/stations.')
  const address = new URL(written)
  gate(address)

  const decoded = (text: string): string => new URLSearchParams(`_=${text.replaceAll('+', '%2B')}`).get('_') ?? ''
  const inAddress = address.username
    ? { username: decoded(address.username), password: decoded(address.password) }
    : undefined
  const login = credential?.in === 'login' ? { username: credential.name, password: credential.value } : inAddress
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString('base64')
  const given = [...secretsIn(address), credential?.value, credential?.value.split(' ').at(-1), login?.password, basic]
  const secrets = given.flatMap((secret) =>
    secret ? [secret, encodeURIComponent(secret), String(new URLSearchParams({ _: secret })).slice(2)] : [],
  )
  if (credential?.in === 'query') address.searchParams.set(credential.name, credential.value)
  address.username = address.password = ''
  const headers = {
    ...(basic && { authorization: `Basic ${basic}` }),
    ...(credential?.in === 'header' && { [credential.name]: credential.value }),
  }
  return { address, headers, login, secrets, seconds, gate }
}

export function unreachable({ host }: URL, error: unknown): Unusable {
  const { cause = error } = error as Error
  const { code, message } = cause as NodeJS.ErrnoException
  return error instanceof Unusable ? error : new Unusable(`${host} could not be read: ${message || code}`)
}
