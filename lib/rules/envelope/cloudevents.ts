import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { contentTypeOf } from '@/lib/model/content-type'
import { TEMPLATE_VARIABLE } from '@/lib/model/templates'
import { at, defineRule } from '../rule'

const URI_REFERENCE = /^[\w\-.~:/?#[\]@!$&'()*+,;=%]*$/
const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+\s*(;.*)?$/

export const cloudEvents = defineRule({
  id: 'envelope/cloudevents',
  requires: 'An event is a valid CloudEvents 1.0 type with a source and a content type, and its examples validate.',
  why: 'Routers, filters and dead-letter tools rely on the envelope, because they cannot read the payload.',
  *check(scope) {
    for (const event of scope.all('Event')) {
      const { name, source, examples = [] } = event
      if (!source) {
        const message = `${name} has no source, which CloudEvents requires.`
        yield { at: at(event, 'source'), about: 'source', message, fix: 'Add a source, such as /service/order.' }
      } else if (!URI_REFERENCE.test(source.replace(TEMPLATE_VARIABLE, ''))) {
        const message = `The source of ${name}, "${source}", is not a URI reference.`
        yield { at: at(event, 'source'), about: source, message, fix: 'Percent-encode spaces and other characters.' }
      }
      if (event.type === '' || event.subject === '') {
        const key = event.type === '' ? 'type' : 'subject'
        const message = `The ${key} of ${name} is empty, which CloudEvents forbids.`
        yield { at: at(event, key), about: key, message, fix: 'Fill it in, or leave it out.' }
      }
      const contentType = contentTypeOf(scope.catalog, event)
      if (contentType === undefined ? !event.schema : !MEDIA_TYPE.test(contentType)) {
        yield {
          at: at(event, 'contentType'),
          about: 'contentType',
          message: contentType ? `"${contentType}" is not a media type.` : `${name} has no content type.`,
          fix: 'Give it a schema, or a contentType such as application/json.',
        }
      }

      const schema = event.schema && examples.length > 0 ? inspectVersion(scope.catalog, event.schema) : undefined
      for (const [index, example] of examples.entries()) {
        const [problem] = schema?.usable ? schema.validate(example.data) : []
        if (!problem) continue
        yield {
          at: at(event, 'examples', index, 'data'),
          about: `example ${example.name ?? index + 1}`,
          message: `An example of ${name} does not fit ${event.schema} at ${problem.pointer || 'its root'}: ${problem.message}`,
          fix: 'Correct the example, or remove it.',
        }
      }
    }

    for (const channel of scope.all('Channel')) {
      for (const [index, { name }] of channel.messages?.entries() ?? []) {
        const message = `${channel.name} carries ${name} with no CloudEvents envelope.`
        yield { at: at(channel, 'messages', index), about: name, message, fix: 'Describe it as an Event.' }
      }
    }
  },
})
