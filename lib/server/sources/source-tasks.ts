import { readIndex } from '@/lib/interchange/hit-list/read-index'
import { readSample, type SampleInput } from '@/lib/interchange/hit-list/read-sample'
import { type Listening, topicRows } from '@/lib/interchange/hit-list/topic-rows'
import { orProblem } from '@/lib/interchange/hit-list/unusable'
import { assess } from '@/lib/review/assess'
import type { ChangeRequest } from '@/lib/rules/scope/change-scope'
import { eventsOfSource } from '@/lib/sources/membership'
import { fieldCoverage } from '@/lib/sources/upstream-mapping'
import type { TaskContext } from '../engine/tasks'

const SHOWN_BY_THE_TABLE = ['hit-list/decided', 'hit-list/probed']

export const sourceTasks = {
  readIndex: ({ text, index }: { text: string; index?: string }) => orProblem(() => readIndex(text, index)),
  readSample: (input: SampleInput) => orProblem(() => readSample(input)),
  topicRows: (listening: Listening) => orProblem(() => topicRows(listening)),
  auditSource: (
    { source: name, ...request }: Omit<ChangeRequest, 'catalog'> & { source: string },
    { catalog }: TaskContext,
  ) => {
    const drafted = catalog.apply(request.edits)
    const source = drafted.get('Source', name)
    const coverage = (source?.hitList?.rows ?? []).flatMap((row) => {
      const fields = row.keep && row.samples ? fieldCoverage(drafted, row) : []
      const unmodelled = fields.flatMap(({ path, isModelled }) => (isModelled ? [] : path))
      return fields.length > 0 ? { id: row.id, fields: fields.length, unmodelled } : []
    })
    // An event whose row is no longer kept is still there, and a row can take it up again.
    const published = catalog.get('Source', name)
    const events = new Map(
      [
        ...[source, published].flatMap((side) => (side ? eventsOfSource(drafted, side) : [])),
        ...request.edits.flatMap(({ resource }) => (resource?.kind === 'Event' ? resource : [])),
      ].map((event) => [event.name, { name: event.name, group: event.group }]),
    )
    return {
      coverage,
      findings: assess({ ...request, catalog }).findings.filter(
        ({ rule, status }) => !status && !SHOWN_BY_THE_TABLE.includes(rule),
      ),
      events: [...events.values()],
    }
  },
}
