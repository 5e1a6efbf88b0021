import { at, defineRule } from '../rule'

export const hitListPresent = defineRule({
  id: 'hit-list/present',
  requires: 'A source has a hit list, which names the index that it was drawn from.',
  why: 'The usual failure is to model three of twenty data products, and stop.',
  fixed: true,
  *check(scope) {
    for (const source of scope.all('Source')) {
      if (source.hitList?.rows.length) continue
      const message = `${source.name} has no hit list, so nothing shows that all of upstream was considered.`
      yield { at: at(source, 'hitList'), message, fix: "Seed one from upstream's index, on the source's page." }
    }
  },
})
