import type { IncomingMessage } from 'node:http'
import { bearerOf } from '../v1/protocol'

/** A bearer token, or the password of basic authentication. The user name is ignored. */
export function tokenOf({ headers: { authorization = '' } }: IncomingMessage): string {
  if (!/^Basic /i.test(authorization)) return bearerOf(authorization) ?? ''
  const pair = Buffer.from(authorization.slice('Basic '.length), 'base64').toString()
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
