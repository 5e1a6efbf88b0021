import type { Catalog } from './catalog'
import type { RegistryConfig } from './kinds/registry-config'
import type { Schema } from './kinds/schema'
import { DEFAULT_LEVEL, type Level } from './schema-terms'
import { contextScope, GLOBAL_SCOPE, splitSubject } from './subjects'

/** The subject's own setting, or else its context's, or else the registry's. */
export function inheritedSetting<Key extends 'compatibility' | 'normalize' | 'mode'>(
  catalog: Catalog,
  name: string,
  key: Key,
): RegistryConfig[Key] {
  const stated = (scope: string): RegistryConfig[Key] => catalog.get('RegistryConfig', scope)?.[key]
  return stated(name) ?? stated(contextScope(splitSubject(name).context)) ?? stated(GLOBAL_SCOPE)
}

export function levelOf(catalog: Catalog, { name, compatibility }: Pick<Schema, 'name' | 'compatibility'>): Level {
  return compatibility ?? inheritedSetting(catalog, name, 'compatibility') ?? DEFAULT_LEVEL
}
