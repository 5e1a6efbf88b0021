import { schemaSource } from '@/lib/formats/catalog-schemas'
import { fingerprintOf } from '@/lib/formats/identity'
import { inspectSchema } from '@/lib/formats/inspect'
import { deriveFromSubjects } from '@/lib/interchange/registry/derive'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Resource } from '@/lib/model/resource'
import type { SchemaContent } from '@/lib/model/schema-version'
import type { TaskContext } from '../engine/tasks'

/** A text that evseal cannot read is kept all the same, since stored messages need it. */
function unreadableTexts(names: string[], { catalog }: TaskContext): Finding[] {
  return names.flatMap((name) =>
    catalog.versionsOf(name).flatMap(({ version }): Finding[] => {
      const source = schemaSource(catalog, name, version)
      // A copy is parsed and then forgotten, where the catalog's own source would keep its parse.
      const inspected = source && inspectSchema({ ...source })
      if (!inspected || inspected.usable) return []
      const message = `Version ${version} of ${name} is served as it came, but cannot be compared: ${inspected.findings.find(isBlocking)?.message}`
      return [{ rule: 'import/invalid-text', severity: 'warning', resource: `Schema/${name}`, message }]
    }),
  )
}

export const connectionTasks = {
  fingerprints: (contents: SchemaContent[]) => contents.map(fingerprintOf),
  unreadableTexts,
  deriveResources({ names, broker }: { names: string[]; broker?: string }, { catalog }: TaskContext): Resource[] {
    const schemas = names.flatMap((name) => catalog.get('Schema', name) ?? [])
    const { events, channels } = deriveFromSubjects(catalog, schemas, { broker })
    return [...events, ...channels]
  },
}
