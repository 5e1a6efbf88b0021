import type { Catalog } from '@/lib/model/catalog'
import { type Edit, editOf } from '@/lib/model/edit'
import type { SchemaVersion } from '@/lib/model/schema-version'
import type { Call } from '../use-case'
import { changeSubject } from './change-settings'
import { configEdits } from './config-edits'
import { RegistryError } from './errors'
import { checkWritable } from './modes'
import { saying } from './plan-registration'
import { existingVersion, existingVersions, isLive, subjectVersions, type VersionChoice } from './subjects'

function numbersOf(versions: readonly SchemaVersion[]): number[] {
  return versions.map(({ version }) => version)
}

/** A deleted version that refers to one can still be read by id, so it resists only a permanent deletion. */
function checkDeletable(call: Call, catalog: Catalog, name: string, versions: number[], isPermanent: boolean): void {
  checkWritable(catalog, name)
  for (const version of versions) {
    const referrer = call.registryIndex
      .referringTo(name, version)
      .filter((other) => other.name !== name || !versions.includes(other.held.version))
      .find((other) => numbersOf(subjectVersions(catalog, other.name, isPermanent)).includes(other.held.version))
    if (!referrer) continue
    const message = `One or more references exist to version ${version} of '${name}', such as version ${referrer.held.version} of '${referrer.name}'.`
    throw new RegistryError('stillReferenced', message)
  }
}

/** A subject's config and mode go with its last version. */
function purging(catalog: Catalog, name: string, versions: number[]): Edit[] {
  const { purgedVersions = [] } = catalog.get('RegistryConfig', name) ?? {}
  const isLast = subjectVersions(catalog, name, true).length === versions.length
  const cleared = isLast && { compatibility: undefined, normalize: undefined, mode: undefined }
  return configEdits(catalog, name, {
    ...cleared,
    purgedVersions: [...purgedVersions, ...versions].sort((a, b) => a - b),
  })
}

function removal(name: string): Edit {
  return { key: `Schema/${name}`, resource: null }
}

/** Deleting the latest version takes the schema back to the one before. */
function deleting(catalog: Catalog, name: string, version: number): Edit[] {
  const schema = catalog.get('Schema', name)
  const live = subjectVersions(catalog, name)
  const remaining = live.findLast((held) => held.version !== version)
  if (!schema || !remaining) return [removal(name)]
  const { deletedVersions = [] } = catalog.get('RegistryConfig', name) ?? {}
  return [
    ...(remaining === live.at(-1) ? [] : [editOf(saying(schema, remaining))]),
    ...configEdits(catalog, name, { deletedVersions: [...deletedVersions, version].sort((a, b) => a - b) }),
  ]
}

export async function deleteSubject(call: Call, name: string, isPermanent: boolean): Promise<number[]> {
  let versions: number[] = []
  await changeSubject(call, name, `Delete ${name}${isPermanent ? ' permanently' : ''}`, (catalog) => {
    const all = existingVersions(catalog, name, true)
    const live = subjectVersions(catalog, name)
    if (isPermanent && live.length > 0)
      throw new RegistryError(
        'subjectIsNotDeleted',
        `Subject '${name}' was not deleted first before being permanently deleted.`,
      )
    if (!isPermanent && live.length === 0)
      throw new RegistryError(
        'subjectIsDeleted',
        `Subject '${name}' was soft deleted. Set permanent=true to delete permanently.`,
      )
    versions = numbersOf(isPermanent ? all : live)
    checkDeletable(call, catalog, name, versions, isPermanent)
    return isPermanent ? purging(catalog, name, versions) : [removal(name)]
  })
  return versions
}

export async function deleteVersion(
  call: Call,
  name: string,
  choice: VersionChoice,
  isPermanent: boolean,
): Promise<number> {
  const { catalog: current } = await call.store.current()
  const { version } = existingVersion(current, name, choice, isPermanent || choice !== 'latest')
  const title = `Delete version ${version} of ${name}${isPermanent ? ' permanently' : ''}`
  await changeSubject(call, name, title, (catalog) => {
    existingVersion(catalog, name, version, true)
    if (isPermanent && isLive(catalog, name, version))
      throw new RegistryError(
        'versionIsNotDeleted',
        `Version ${version} of '${name}' was not deleted first before being permanently deleted.`,
      )
    if (!isPermanent && !isLive(catalog, name, version))
      throw new RegistryError(
        'versionIsDeleted',
        `Version ${version} of '${name}' was soft deleted. Set permanent=true to delete permanently.`,
      )
    checkDeletable(call, catalog, name, [version], isPermanent)
    return isPermanent ? purging(catalog, name, [version]) : deleting(catalog, name, version)
  })
  return version
}
