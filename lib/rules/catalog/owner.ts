import { ownerOf } from '@/lib/model/resource'
import { at, defineRule } from '../rule'

export const catalogOwner = defineRule({
  id: 'catalog/owner',
  requires:
    'Every resource has an owning team. Until one that was imported, or that a client registered, does, any approver signs for it.',
  why: 'With no owner, there is nobody to ask and nobody to approve.',
  *check({ resources }) {
    for (const resource of resources) {
      // A subject's config answers to the owner of its schema.
      if (ownerOf(resource) || resource.kind === 'RegistryConfig') continue
      const severity = resource.kind === 'Schema' && resource.origin === 'registry' ? 'warning' : 'error'
      yield {
        at: at(resource, 'owner'),
        severity,
        message: `${resource.name} has no owner.`,
        fix: 'Set owner to a team.',
      }
    }
  },
})
