import type { FieldChange } from '@/lib/formats/field-changes'
import { isSame } from '@/lib/model/digest'
import type { Change } from '@/lib/model/edit'
import type { Resource } from '@/lib/model/resource'
import type { SchemaStep } from '@/lib/rules/scope/schema-steps'

/** The policy says how many approvals each needs. Whatever is not proved to be one of the first two is `contract`. */
export type ChangeKind = 'documentation' | 'safeAddition' | 'contract'

function isDescriptionOnly(change: FieldChange): boolean {
  return change.kind === 'changed' && change.aspects.every((aspect) => aspect === 'description')
}

export function kindOfStep({ comparison, fieldChanges, swappedAt }: SchemaStep): ChangeKind {
  const isProvedBothWays = comparison?.safe && comparison.rollout === 'any-order'
  if (swappedAt || !isProvedBothWays || comparison.findings.some(({ severity }) => severity !== 'info'))
    return 'contract'
  const changes = fieldChanges.filter((change) => !isDescriptionOnly(change))
  if (changes.length === 0) return 'documentation'
  return changes.every(({ kind, after }) => kind === 'added' && after.tags.length === 0) ? 'safeAddition' : 'contract'
}

function contractOf(resource: Resource): object {
  return { ...resource, description: undefined, examples: undefined, text: undefined }
}

export function kindOfChange({ before, after }: Change, step: SchemaStep | undefined): ChangeKind {
  if (!before || !after || !isSame(contractOf(before), contractOf(after))) return 'contract'
  return step?.comparison ? kindOfStep(step) : 'documentation'
}
