import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { isRegistryError } from '@/lib/server/registry/errors'
import { problemOf, retryHeaders } from '../v1/problem'
import { BareText } from './request'

/** Ready to be sent any number of times. */
export interface Answer {
  status: number
  headers: OutgoingHttpHeaders
  bytes: Buffer
}

const CODES_BY_STATUS: Record<number, number> = { 403: 40301, 409: 42205, 413: 42209, 500: 50001 }

export function answerOf(value: unknown, status = 200): Answer {
  const bytes = Buffer.from(value instanceof BareText ? value.text : JSON.stringify(value))
  const headers = {
    'content-type': 'application/vnd.schemaregistry.v1+json',
    'content-length': bytes.length,
    'x-content-type-options': 'nosniff',
    ...(status === 401 && { 'www-authenticate': 'Basic realm="evseal"' }),
    ...retryHeaders(status),
  }
  return { status, headers, bytes }
}

export function answerOfError(thrown: unknown): Answer {
  const withCode = (code: number, message: string): Answer =>
    answerOf({ error_code: code, message }, Number(String(code).slice(0, 3)))
  if (isRegistryError(thrown)) return withCode(thrown.errorCode, thrown.message)
  const { status, error } = problemOf(thrown)
  return withCode(CODES_BY_STATUS[status] ?? status, error.message)
}

export function send(response: ServerResponse, { status, headers, bytes }: Answer): void {
  response.writeHead(status, headers).end(bytes)
}
