import * as z from 'zod'
import type { Catalog } from '@/lib/model/catalog'
import { name } from '@/lib/model/kinds/common'
import type { Resource } from '@/lib/model/resource'
import { matchesPattern } from '@/lib/rules/policy'

export const assignmentAnswers = z.strictObject({
  pattern: name.describe('Names, in which * stands for any text.'),
  kinds: z.array(z.enum(['Event', 'Schema', 'Channel', 'Service', 'Source', 'Broker'])).min(1),
  owner: name.optional(),
  domain: name.optional().describe('For events, channels and services.'),
  keepsExisting: z.boolean().describe('Only fill in what has no owner or domain yet.'),
})

/** Every resource that matches, with the owner and domain that it would have. */
export function draftAssignment(
  catalog: Catalog,
  { pattern, kinds, owner, domain, keepsExisting }: z.infer<typeof assignmentAnswers>,
): Resource[] {
  const chosen = (now: string | undefined, given: string | undefined): string | undefined =>
    keepsExisting ? (now ?? given) : (given ?? now)
  return [...new Set(kinds)]
    .flatMap((kind) => catalog.all(kind))
    .filter((resource) => matchesPattern(resource.name, pattern))
    .map((resource) => {
      const owned = { ...resource, owner: chosen(resource.owner, owner) }
      const hasDomain = owned.kind === 'Event' || owned.kind === 'Channel' || owned.kind === 'Service'
      return hasDomain ? { ...owned, domain: chosen(owned.domain, domain) } : owned
    })
}
