import type { Catalog } from '@/lib/model/catalog'
import { inheritedSetting } from '@/lib/model/registry-config'
import type { Mode } from '@/lib/model/schema-terms'
import { GLOBAL_SCOPE } from '@/lib/model/subjects'
import { RegistryError } from './errors'

export function modeOf(catalog: Catalog, name: string): Mode {
  const global = catalog.get('RegistryConfig', GLOBAL_SCOPE)?.mode
  return global === 'READONLY_OVERRIDE' ? global : (inheritedSetting(catalog, name, 'mode') ?? 'READWRITE')
}

export function checkWritable(catalog: Catalog, name: string): void {
  if (modeOf(catalog, name).startsWith('READONLY'))
    throw new RegistryError('notPermitted', `Subject ${name} is in read-only mode.`)
}
