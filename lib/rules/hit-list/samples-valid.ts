import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { recordsOf } from '@/lib/sources/observation'
import { addressVariables } from '@/lib/sources/rows'
import { UpstreamMapping } from '@/lib/sources/upstream-mapping'
import { defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const samplesValid = defineRule({
  id: 'hit-list/samples-valid',
  requires:
    "Upstream's samples, once their names are mapped, and samples of what the bridge emits are valid under one of the row's events.",
  why: 'A null or an omitted field that the schema does not allow stops the bridge on its first day.',
  *check(scope) {
    for (const { row, place } of rowsOf(scope)) {
      const mappings = UpstreamMapping.ofRow(scope.catalog, row)
      const emitted = (row.samples ?? []).filter((sample) => sample.emitted).map(({ body }) => body)
      const variables = addressVariables(row)
      const trials = {
        Upstream: recordsOf(row).map((record) => (mapping: UpstreamMapping) => mapping.problemsIn(record, variables)),
        'The bridge': emitted.map(
          (payload) => (mapping: UpstreamMapping) =>
            inspectVersion(scope.catalog, mapping.schema.name)?.validate(payload) ?? [],
        ),
      }
      const reported = new Set<string>()
      for (const [whose, records] of Object.entries(trials)) {
        for (const problemsUnder of records) {
          const attempts = mappings.map((mapping) => ({ mapping, problems: problemsUnder(mapping) }))
          const [nearest] = attempts.sort((first, second) => first.problems.length - second.problems.length)
          for (const { pointer, message } of nearest?.problems ?? []) {
            const about = `${row.id} ${whose} ${pointer.replace(/\/\d+/g, '')}`
            if (reported.has(about)) continue
            reported.add(about)
            yield {
              at: place('samples'),
              about,
              message: `${whose} sent a record of ${row.id} that ${nearest?.mapping.schema.name} refuses at ${pointer || 'its root'}: ${message}`,
              fix: 'Make the schema say what is really sent.',
            }
          }
        }
      }
    }
  },
})
