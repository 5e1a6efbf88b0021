import type { Catalog, CatalogContents } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { judgePublished } from '@/lib/review/judge'
import type { RuleFinding } from '@/lib/rules/run'
import { affectedKeys } from '@/lib/rules/scope/scope'

/** The findings on the whole catalog. A publication costs only what it affects. */
export class HealthIndex {
  private readonly byResource = new Map<ResourceKey, RuleFinding[]>()
  private day?: string

  forget(before: Catalog, after: Catalog, { entries }: CatalogContents): void {
    const changed = entries.map(({ resource }) => resource)
    if (changed.some(({ kind }) => kind === 'Policy' || kind === 'Waiver')) this.byResource.clear()
    if (this.byResource.size === 0) return
    for (const key of affectedKeys(before, after, changed.map(keyOf))) this.byResource.delete(key)
  }

  findings(catalog: Catalog, now: Date): RuleFinding[] {
    // Waivers run out overnight.
    if (this.day !== dayOf(now)) this.byResource.clear()
    this.day = dayOf(now)
    const unjudged = [...catalog.resources()].filter((resource) => !this.byResource.has(keyOf(resource)))
    const findings = judgePublished(catalog, now, unjudged)
    for (const resource of unjudged) this.byResource.set(keyOf(resource), [])
    for (const finding of findings) this.byResource.get(finding.resource)?.push(finding)
    return [...this.byResource.values()].flat()
  }
}
