import { sourceOf } from '@/lib/formats/catalog-schemas'
import { parseOnce } from '@/lib/formats/formats'
import { fingerprintOf } from '@/lib/formats/identity'
import { deriveFromSubjects } from '@/lib/interchange/registry/derive'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Resource } from '@/lib/model/resource'
import type { SchemaContent } from '@/lib/model/schema-version'
import type { TaskContext } from '../engine/tasks'

/** A text that evseal cannot read is kept all the same, since stored messages need it. */
function unreadableTexts(names: string[], { catalog }: TaskContext): Finding[] {
  return names.flatMap((name) =>
    catalog.versionsOf(name).flatMap((held): Finding[] => {
      const inspected = parseOnce(sourceOf(catalog, held))
      if (inspected.usable) return []
      const message = `Version ${held.version} of ${name} is served as it came, but cannot be compared: ${inspected.findings.find(isBlocking)?.message}`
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
