// Everyone who signs in can read a hit list, so its addresses and samples hold no credentials.

import { isCredential } from '../catalog-files/credentials'

const SECRET_PARAMETER = /^(key|app.?(id|key)|auth|sig)$|signature|subscription.?key/i
const PARAMETER = /(?<=[?&])([^=&#]+)=([^&#]*)/g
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

const REDACTED = 'REDACTED'

/** A text of a sample, found under some key. `secrets` are those that the probe was given. */
export function redacted(key: string, text: string, secrets: readonly string[]): string {
  if (isCredential(key, '') || /^(set-)?cookie$/i.test(key)) return REDACTED
  const known = secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
  if (!/^[a-z]+:\/\//i.test(known)) return isCredential('', known) ? REDACTED : known
  return known
    .replace(USER_INFO, '')
    .replace(PARAMETER, (whole, name: string, value: string) => (isSecret(name, value) ? `${name}=${REDACTED}` : whole))
}
