import type { IncomingMessage } from 'node:http'

/** A bearer token, or the password of basic authentication. The user name is ignored. */
export function tokenOf({ headers: { authorization = '' } }: IncomingMessage): string {
  const space = authorization.indexOf(' ')
  const scheme = authorization.slice(0, space).toLowerCase()
  const value = authorization.slice(space + 1).trim()
  if (scheme !== 'basic') return scheme === 'bearer' ? value : ''
  const pair = Buffer.from(value, 'base64').toString()
  return pair.slice(pair.lastIndexOf(':') + 1)
}

/** Old Java clients fail on a field that they do not know. Current clients say that they do not. */
export function takesNewFields({ headers }: IncomingMessage): boolean {
  return headers['confluent-accept-unknown-properties']?.toString().toLowerCase() === 'true'
}

/** Any site can have a browser send a form, with the password that its user once typed for this one. */
export function isBrowserForm({ headers: { origin, 'content-type': type = 'text/plain' } }: IncomingMessage): boolean {
  return origin !== undefined && /^(text\/plain|multipart\/|application\/x-www-form)/i.test(type)
}
