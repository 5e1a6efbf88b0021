// These judge files and not resources, so only `evseal check` applies them, where a manifest has a lock file.

import { defineRule } from '../rule'

export const generatedFresh = defineRule({
  id: 'generated/fresh',
  requires: 'Generated producers and EVENTS.md match the manifest, from the pinned generator version.',
  why: 'A producer that was generated before the last edit sends the old contract.',
})

export const generatedUntouched = defineRule({
  id: 'generated/untouched',
  requires: 'No generated file has been edited.',
  why: 'The next run undoes the edit, and until then the code is not what was approved.',
})
