import type { Catalog } from '@/lib/model/catalog'
import { type Edit, effectiveEdits } from '@/lib/model/edit'
import type { RegistryConfig } from '@/lib/model/kinds/registry-config'

export type Settings = Omit<RegistryConfig, 'kind' | 'name' | 'owner' | 'description'>

/** The edit, if any, that changes some settings of a name. `undefined` unsets one, and a config that says nothing goes. */
export function configEdits(catalog: Catalog, name: string, settings: Settings): Edit[] {
  const merged = { ...catalog.get('RegistryConfig', name), ...settings, kind: undefined, name: undefined }
  const stated = Object.entries(merged).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== undefined,
  )
  const resource = stated.length > 0 ? { kind: 'RegistryConfig' as const, name, ...Object.fromEntries(stated) } : null
  return effectiveEdits(catalog, [{ key: `RegistryConfig/${name}`, resource }])
}
