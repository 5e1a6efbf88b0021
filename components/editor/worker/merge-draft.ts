import { laidOut } from '@/lib/formats/lay-out'
import { toYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { keyOf } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { type Conflict, mergeResource } from '@/lib/review/rebase'
import type { Texts } from '../documents'

function asShown(resource: Resource): Resource {
  return resource.kind === 'Schema' ? { ...resource, text: laidOut(resource.text) } : resource
}

/** Brings someone else's change into a draft. Where both changed the same place, the draft's side is kept. */
export function mergeDraft({ origin, mine, theirs }: { origin?: Resource; mine: Resource; theirs: Resource }): {
  texts: Texts
  conflicts: Conflict[]
} {
  const sides = { base: origin && asShown(origin), proposed: asShown(mine), published: asShown(theirs) }
  const { merged, conflicts } = mergeResource(keyOf(mine), sides, new Map())
  const { text, ...settings } = merged as Resource & { text?: string }
  return { texts: { yaml: toYaml(settings), text }, conflicts }
}
