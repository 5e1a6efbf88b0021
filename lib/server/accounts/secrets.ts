import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto'
import * as z from 'zod'

export const password = z.string().min(10, 'Use at least 10 characters.').max(1000)

const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 }

function derive(text: string, salt: Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(text.normalize(), salt, 32, COST, (error, key) => (error ? reject(error) : resolve(key)))
  })
}

export async function hashPassword(text: string): Promise<string> {
  const salt = randomBytes(16)
  return ['scrypt', salt.toString('base64url'), (await derive(text, salt)).toString('base64url')].join('$')
}

/** It takes as long with no hash as with one, so that timing does not tell which accounts exist. */
export async function passwordMatches(text: string, hash: string | null | undefined): Promise<boolean> {
  const [, salt = '', expected] = hash?.split('$') ?? []
  const key = await derive(text, Buffer.from(salt, 'base64url'))
  return expected !== undefined && timingSafeEqual(key, Buffer.from(expected, 'base64url'))
}

export const TOKEN_PREFIX = 'evs_'
export const INVITATION_PREFIX = 'evi_'

/** A token is random and long, so a fast hash protects it as well as a slow one would. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

export function newToken(prefix: string): { token: string; hash: string } {
  const token = prefix + randomBytes(32).toString('base64url')
  return { token, hash: hashToken(token) }
}
