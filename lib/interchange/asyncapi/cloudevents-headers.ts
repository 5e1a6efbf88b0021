import type { Protocol } from '@/lib/model/broker-terms'
import type { JsonObject } from '@/lib/model/json'
import type { Event } from '@/lib/model/kinds/event'

/** What each CloudEvents protocol binding puts before an attribute's name. */
const PREFIXES: Record<Protocol, string> = {
  kafka: 'ce_',
  amqp: 'cloudEvents_',
  http: 'ce-',
  nats: 'ce-',
  mqtt: '',
  websocket: '',
}

export const TEMPLATE_SENTENCE = / It follows `(.+)`\.$/s

function templated(description: string, template: string | undefined): JsonObject {
  if (template === undefined) return { type: 'string', description }
  if (template.includes('{')) return { type: 'string', description: `${description} It follows \`${template}\`.` }
  return { type: 'string', description, const: template }
}

export function cloudEventsHeaders(
  protocol: Protocol | undefined,
  event: Event,
  subject: string | undefined,
): JsonObject {
  const prefix = protocol ? PREFIXES[protocol] : ''
  const always: Record<string, JsonObject> = {
    specversion: templated('The version of CloudEvents.', '1.0'),
    id: { type: 'string', description: 'Unique among the events of one source.' },
    type: { type: 'string', description: 'What happened.', const: event.type ?? event.name },
    source: templated('Where it happened.', event.source),
    ...(subject !== undefined && { subject: templated('What it happened to.', subject) }),
  }
  const time = { type: 'string', format: 'date-time', description: 'When it happened.' }
  return {
    type: 'object',
    description:
      'The CloudEvents attributes. They are headers in binary mode, and wrap the payload in structured mode.',
    required: Object.keys(always).map((name) => prefix + name),
    properties: Object.fromEntries(
      Object.entries({ ...always, time }).map(([name, schema]) => [prefix + name, schema]),
    ),
  }
}
