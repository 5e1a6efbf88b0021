import { readFileSync } from 'node:fs'
import { type Access, accessOf, credentials, registryUrl } from '@/lib/interchange/registry/access'
import { UsageError } from './usage-error'

const variableOf = (field: PropertyKey): string =>
  `EVSEAL_REGISTRY_${String(field).replace(/[A-Z]/g, '_$&').toUpperCase()}`

const IN_FILES = ['certificate', 'key', 'authority']

function valueOf(field: string): string | undefined {
  const value = process.env[variableOf(field)] || undefined
  if (!value || !IN_FILES.includes(field)) return value
  try {
    return readFileSync(value, 'utf8')
  } catch (error) {
    throw new UsageError(`${variableOf(field)} has to name a PEM file (${(error as NodeJS.ErrnoException).code}).`)
  }
}

/** Credentials come from the environment, which unlike a command's arguments is not shown to other users. */
export function registryAccess(address: string): Access {
  const url = registryUrl.safeParse(address)
  if (!url.success) throw new UsageError(url.error.issues[0]?.message)
  const stated = Object.keys(credentials.shape).map((field) => [field, valueOf(field)])
  const given = credentials.safeParse(Object.fromEntries(stated.filter(([, value]) => value)))
  if (given.success) return accessOf(url.data, given.data)
  throw new UsageError(
    given.error.issues.map(({ path, message }) => [...path.map(variableOf), message].join(': ')).join('\n'),
  )
}
