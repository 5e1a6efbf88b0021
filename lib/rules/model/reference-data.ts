import { eventsOfSource } from '@/lib/sources/membership'
import { at, defineRule } from '../rule'
import { rowsOf } from '../scope/source-scope'

export const referenceData = defineRule({
  id: 'model/reference-data',
  requires: 'Metadata about the measured things is modelled as events, in the group and on the key of their telemetry.',
  why: 'A consumer then gets a station and its readings in order, from one partition, with no call to upstream.',
  *check(scope) {
    for (const { row, place } of rowsOf(scope).filter((scoped) => scoped.row.isReference)) {
      const events = (row.keep ?? []).flatMap((name) => scope.catalog.get('Event', name) ?? [])
      if (row.drop?.reason === 'static') {
        const message = `${row.id} describes the measured things, so being static is no reason to drop it.`
        yield { at: place('drop'), about: row.id, message, fix: 'Keep it, as an event with the role reference.' }
      } else if (events.length > 0 && !events.some(({ role }) => role === 'reference')) {
        const message = `${row.id} is reference data, but none of its events has that role.`
        yield { at: place('keep'), about: row.id, message, fix: 'Set role: reference on its event.' }
      }
    }

    for (const source of scope.all('Source')) {
      const events = eventsOfSource(scope.catalog, source)
      const telemetry = events.filter(({ role }) => role !== 'reference')
      for (const { name, role, group, subject } of telemetry.length > 0 ? events : []) {
        if (role !== 'reference' || telemetry.some((other) => other.group === group && other.subject === subject))
          continue
        const message = `${name} is reference data, but no telemetry has its group and its subject.`
        yield {
          at: at(source),
          about: name,
          message,
          fix: 'Put it in the group, and on the key, of what it describes.',
        }
      }
    }
  },
})
