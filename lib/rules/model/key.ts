import { wordsOf } from '@/lib/formats/renames'
import { templateVariables } from '@/lib/model/templates'
import { entriesOf } from '@/lib/model/topology'
import { belongsToSource, eventsOfSource } from '@/lib/sources/membership'
import { at, defineRule } from '../rule'
import { ofSources } from '../scope/source-scope'

const UNSTABLE = new Set(['name', 'label', 'title', 'headline', 'description'])

export const modelKey = defineRule({
  id: 'model/key',
  requires:
    'Each event has a subject template of stable identifiers, its Kafka key is the same template, and a group has one key model.',
  why: 'Order, compaction and joins all go by the key, and a name changes when someone corrects it.',
  *check(scope) {
    const { catalog } = scope
    for (const event of ofSources(scope, 'Event')) {
      const { name, subject } = event
      const place = at(event, 'subject')
      if (!subject)
        yield {
          at: place,
          about: 'subject',
          message: `${name} has no subject.`,
          fix: 'Give it a template such as {station_id}.',
        }
      for (const variable of templateVariables(subject).filter((found) => UNSTABLE.has(wordsOf(found).at(-1) ?? ''))) {
        const message = `The subject of ${name} uses {${variable}}, which sounds like a label and not an identifier.`
        yield {
          at: place,
          about: variable,
          severity: 'warning',
          message,
          fix: 'Use an id that upstream never changes.',
        }
      }
    }

    for (const channel of ofSources(scope, 'Channel').filter((found) => scope.isKafka(found))) {
      for (const [index, entry] of entriesOf(channel).entries()) {
        const event = catalog.get('Event', entry.event)
        const [key, subject] = [entry.key ?? channel.key, entry.subject ?? event?.subject]
        if (!event || !subject || key === subject || !belongsToSource(catalog, event)) continue
        const message = `On ${channel.name}, ${event.name} has ${key ? `the key ${key}` : 'no key'}, but the subject ${subject}.`
        yield { at: at(channel, 'events', index, 'key'), about: event.name, message, fix: `Set its key to ${subject}.` }
      }
    }

    for (const source of scope.all('Source')) {
      const models = new Map<string, Set<string>>()
      for (const { group, subject } of eventsOfSource(catalog, source)) {
        if (group && subject)
          models.set(group, (models.get(group) ?? new Set<string>()).add(templateVariables(subject).join(', ')))
      }
      for (const [group, { size }] of [...models].filter(([, found]) => found.size > 1)) {
        const message = `The events of the group ${group} are keyed in ${size} different ways.`
        yield { at: at(source), about: group, message, fix: 'Give each kind of identity a group of its own.' }
      }
    }
  },
})
