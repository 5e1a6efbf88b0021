import { setImmediate } from 'node:timers/promises'
import { forgetParsedSchemas } from '@/lib/formats/catalog-schemas'
import { Catalog, type CatalogContents } from '@/lib/model/catalog'
import { dayOf } from '@/lib/model/day'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { appendTo } from '@/lib/model/list-map'
import { judgePublished } from '@/lib/review/judge'
import type { RuleFinding } from '@/lib/rules/run'
import { affectedKeys } from '@/lib/rules/scope/scope'

/** After this many, the checks and publications that wait for the thread get their turn. */
const RESOURCES_AT_A_TIME = 100

/** The findings on the whole catalog. A publication costs only what it affects. */
export class HealthIndex {
  private readonly byResource = new Map<ResourceKey, RuleFinding[]>()
  private readonly unjudged = new Set<ResourceKey>()
  private catalog = Catalog.empty
  private day?: string

  follow(after: Catalog, { entries }: CatalogContents): void {
    const before = this.catalog
    this.catalog = after
    const changed = entries.map(({ resource }) => keyOf(resource))
    const isWhole = before === Catalog.empty || changed.some((key) => key.startsWith('Policy/'))
    for (const key of isWhole ? Array.from(after.resources(), keyOf) : affectedKeys(before, after, changed))
      this.unjudged.add(key)
    for (const key of changed) {
      this.unjudged.add(key)
      for (const side of [before.byKey(key), after.byKey(key)])
        if (side?.kind === 'Waiver') this.unjudged.add(side.resource)
    }
  }

  async findings(now: Date): Promise<RuleFinding[]> {
    // Waivers run out overnight.
    if (this.day !== dayOf(now)) for (const { resource } of this.catalog.all('Waiver')) this.unjudged.add(resource)
    this.day = dayOf(now)
    while (this.unjudged.size > 0) {
      this.judgeSome(now)
      if (this.unjudged.size > 0) forgetParsedSchemas()
      await setImmediate()
    }
    return [...this.byResource.values()].flat()
  }

  private judgeSome(now: Date): void {
    const keys = new Set<ResourceKey>()
    for (const key of this.unjudged) {
      this.unjudged.delete(key)
      this.byResource.delete(key)
      if (keys.add(key).size === RESOURCES_AT_A_TIME) break
    }
    const resources = [...keys].flatMap((key) => this.catalog.byKey(key) ?? [])
    for (const finding of judgePublished(this.catalog, now, resources).filter(({ resource }) => keys.has(resource)))
      appendTo(this.byResource, finding.resource, finding)
  }
}
