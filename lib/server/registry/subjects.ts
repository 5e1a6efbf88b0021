// The catalog's schemas as the registry sees them. All versions of a removed schema count as deleted.

import type { Catalog } from '@/lib/model/catalog'
import { name as resourceName } from '@/lib/model/kinds/common'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { isScope, qualifySubject, splitSubject } from '@/lib/model/subjects'
import { isDevelopment, policyOf } from '@/lib/rules/policy'
import { RegistryError } from './errors'

export type VersionChoice = number | 'latest'

/** Confluent keeps `.__GLOBAL` for the whole registry's settings. */
const CONTEXT = /^\.(?!__GLOBAL$)[\w.-]*$/

/** A subject's name in the catalog. One that states no context is in the given one. */
export function nameInContext(subject: string, context: string): string {
  return qualifySubject(subject.startsWith(':.') ? splitSubject(subject) : { context, subject })
}

/** For a name that is about to be written. A scope is the name of a context, or of the whole registry. */
export function checkName(name: string, { allowScope = false } = {}): void {
  const { context, subject } = splitSubject(name)
  const isWellFormed = CONTEXT.test(context) && !subject.startsWith(':') && (allowScope || !isScope(name))
  const flaw = isWellFormed
    ? resourceName.safeParse(name).error?.issues[0]?.message
    : 'Write NAME or :.CONTEXT:NAME. A context has only letters, digits, dots, hyphens and underscores.'
  if (flaw) throw new RegistryError('invalidSubject', `The subject is invalid. ${flaw}`)
}

export function inDevelopment(catalog: Catalog, name: string): boolean {
  return isDevelopment(policyOf(catalog), { kind: 'RegistryConfig', name })
}

export function withoutAlias(catalog: Catalog, name: string): string {
  return catalog.get('RegistryConfig', name)?.alias ?? name
}

export function subjectVersions(catalog: Catalog, name: string, withDeleted = false): readonly SchemaVersion[] {
  if (!withDeleted) return catalog.get('Schema', name) ? catalog.versionsOf(name) : []
  const purged = new Set(catalog.get('RegistryConfig', name)?.purgedVersions)
  return catalog.historyOf(name).filter(({ version }) => !purged.has(version))
}

export function isLive(catalog: Catalog, name: string, version: number): boolean {
  return subjectVersions(catalog, name).some((held) => held.version === version)
}

export function isPurged(catalog: Catalog, name: string, version: number): boolean {
  return catalog.get('RegistryConfig', name)?.purgedVersions?.includes(version) ?? false
}

export function existingVersions(catalog: Catalog, name: string, withDeleted = false): readonly SchemaVersion[] {
  const versions = subjectVersions(catalog, name, withDeleted)
  if (versions.length === 0) throw new RegistryError('unknownSubject', `Subject '${name}' not found.`)
  return versions
}

export function existingVersion(
  catalog: Catalog,
  name: string,
  choice: VersionChoice,
  withDeleted = false,
): SchemaVersion {
  const versions = existingVersions(catalog, name, withDeleted)
  const found =
    choice === 'latest'
      ? (subjectVersions(catalog, name).at(-1) ?? versions.at(-1))
      : versions.findLast(({ version }) => version === choice)
  if (!found) throw new RegistryError('unknownVersion', `Version ${choice} of '${name}' not found.`)
  return found
}

/** `:*:` at its start stands for every context. Otherwise it matches within one. */
export function matchesPrefix(name: string, prefix: string): boolean {
  const own = splitSubject(name)
  if (prefix.startsWith(':*:')) return own.subject.startsWith(prefix.slice(3))
  const wanted = splitSubject(prefix)
  return own.context === wanted.context && own.subject.startsWith(wanted.subject)
}
