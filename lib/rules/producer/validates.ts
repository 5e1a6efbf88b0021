import { schemasOnChannel } from '@/lib/model/topology'
import { defineRule } from '../rule'

export const producerValidates = defineRule({
  id: 'producer/validates',
  requires: 'A producer validates before publishing, and does not register schemas by itself.',
  why: 'An approved schema protects nobody if the producer can send something else.',
  *check({ producers, catalog }) {
    for (const { service, channel, production, place, setting } of producers) {
      const { validation = 'none', events } = production
      if (validation === 'none') {
        yield {
          at: place('validation'),
          about: channel.name,
          message: `${service.name} writes to ${channel.name} without validating its payloads.`,
          fix: 'Set validation to registry-serializer or evseal-runtime.',
        }
      }

      // Registry serializers register by default, so with one of them silence means yes.
      const registers = setting('auto.register.schemas', 'value.converter.auto.register.schemas')
      if (registers.value === undefined ? validation === 'registry-serializer' : registers.value !== 'false') {
        yield {
          at: registers.place,
          about: `${channel.name} auto.register.schemas`,
          message: `${service.name} can register schemas for ${channel.name} that nobody has approved.`,
          fix: 'Set auto.register.schemas=false.',
        }
      }

      const checksJson = setting('json.fail.invalid.schema')
      const schemas = schemasOnChannel(catalog, channel, events).map((name) => catalog.get('Schema', name))
      const writesJson = schemas.some((schema) => schema?.format === 'json-schema')
      if (validation === 'registry-serializer' && writesJson && checksJson.value !== 'true') {
        yield {
          at: checksJson.place,
          about: `${channel.name} json.fail.invalid.schema`,
          message: `${service.name} writes JSON to ${channel.name}, and the JSON serializer does not validate by default.`,
          fix: 'Set json.fail.invalid.schema=true.',
        }
      }
    }
  },
})
