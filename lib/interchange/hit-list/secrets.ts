// Everyone who signs in can read a hit list, so its addresses and samples hold no credentials.

import { isCredential } from '../catalog-files/credentials'

const SECRET_PARAMETER = /^(key|app.?(id|key)|auth|sig)$|signature|subscription.?key/i
const PARAMETER = /(?<=[?&])([^=&#?\s]+)=([^&#\s]*)/g
const USER_INFO = /(?<=^[a-z]+:\/\/)[^/?#]*@/i

const isSecret = (name: string, value: string): boolean =>
  !/^\{.*\}$/.test(value) && (SECRET_PARAMETER.test(name) || isCredential(name, ''))

/** A secret parameter becomes a variable, for the next person to fill in. */
export function addressWithoutSecrets(address: string): string {
  return address
    .replace(USER_INFO, '')
    .replace(PARAMETER, (whole, name: string, value: string) => (isSecret(name, value) ? `${name}={${name}}` : whole))
}

/** What an address gives away, which upstream may echo. */
export function secretsIn({ username, password, searchParams }: URL): string[] {
  const values = Array.from(searchParams, ([name, value]) => (isSecret(name, value) ? value : ''))
  return [password || username, ...values].filter(Boolean)
}

/** The secrets in a message that is sent first, which upstream may quote in its answer. */
export function secretsInGreeting(greeting = ''): string[] {
  return Array.from(greeting.matchAll(/"([^"]+)"\s*:\s*"([^"]+)"/g), ([, name = '', value = '']) =>
    isSecret(name, value) && name !== 'key' ? value : '',
  ).filter(Boolean)
}

export const REDACTED = 'REDACTED'
/** A shorter secret, as in `?key=1`, is also a part of dates and ids by chance. */
const SHORTEST_UNMISTAKABLE = 6

export const holdsCredential = (key: string): boolean => isCredential(key, '') || /^(set-)?cookie$/i.test(key)

/** A text without the secrets that a probe was given. */
export function withoutSecrets(text: string, secrets: readonly string[], mark: string): string {
  return secrets.reduce((rest, secret) => {
    if (secret.length >= SHORTEST_UNMISTAKABLE) return rest.replaceAll(secret, mark)
    return rest.replace(new RegExp(`(?<![\\w.-])${secret.replace(/\W/g, '\\$&')}(?![\\w-]|\\.\\w)`, 'g'), mark)
  }, text)
}

/** A text of a sample. A link in it may be relative, or stand in a sentence. */
export function redacted(text: string, secrets: readonly string[]): string {
  const known = withoutSecrets(text, secrets, REDACTED)
  if (!/^[a-z]+:\/\//i.test(known) && isCredential('', known)) return REDACTED
  return known
    .replace(USER_INFO, '')
    .replace(PARAMETER, (whole, name: string, value: string) => (isSecret(name, value) ? `${name}=${REDACTED}` : whole))
    .replace(/(?<=\bBearer )[\w.~+/=-]{6,}|\beyJ[\w-]+\.[\w-]+\.[\w-]+/g, REDACTED)
}
