import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { editOf, effectiveEdits } from '@/lib/model/edit'
import { resource } from '@/lib/model/resource'
import { assess } from '@/lib/review/assess'
import { orders } from '@/lib/testing/orders'

export const NOW = new Date('2030-06-01T12:00:00Z')

/** A resource to put in place, or the key of one to remove. */
function editsOf(changes) {
  return changes.map((change) =>
    typeof change === 'string' ? { key: change, resource: null } : editOf(resource.parse(change)),
  )
}

/** The orders catalog, after some publications. */
export function published(...publications) {
  return publications.reduce(
    (catalog, changes) => catalog.apply(editsOf(changes), NOW.toISOString()),
    Catalog.of(orders().all),
  )
}

export function assessOn(catalog, changes, options = {}) {
  return assess({ catalog, edits: effectiveEdits(catalog, editsOf(changes)), now: NOW, ...options })
}

function labelOf({ rule, severity, status }) {
  return status ? `${rule} (${status})` : severity === 'error' ? rule : `${rule} (${severity})`
}

/** Each case is a title, the changes, and every finding that they give, so that an extra one fails too. */
export function testFindings(cases) {
  for (const [title, changes, expected, { given = [], ...options } = {}] of cases) {
    test(title, () => {
      const { findings } = assessOn(published(...given), changes, options)
      expect(findings.map(labelOf).sort()).toEqual(expected.toSorted())
      for (const { fix, severity } of findings) if (severity === 'error') expect(fix).toMatch(/[.?]$/)
    })
  }
}
