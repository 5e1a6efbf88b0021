import { record } from './catalogs'

const template = (value: string) => ({ type: 'uritemplate', value })

const message = (name: string, subject: string) => ({
  description: `A ${name}.`,
  envelope: 'CloudEvents/1.0',
  envelopemetadata: { type: { value: `river.${name}` }, source: template('{feed}'), subject: template(subject) },
  dataschemaformat: 'JsonStructure/draft-02',
  dataschemauri: `#/schemagroups/structures/schemas/river.${name}`,
})

const variant = (group: string, name: string) => ({
  basemessageuri: `/messagegroups/${group}/messages/${name}`,
  protocol: 'MQTT/5.0',
  protocoloptions: { topic_name: `river/{id}/${name}`, qos: 1, retain: true },
})

const kafka = (group: string, key: string) => ({
  usage: ['producer'],
  protocol: 'KAFKA',
  protocoloptions: { deployed: false, options: { topic: 'river', key } },
  messagegroups: [`#/messagegroups/${group}`],
})

const structure = (name: string) => ({
  format: 'JsonStructure/draft-02',
  versions: { 1: { schema: { name, type: 'object', properties: { id: { type: 'string' } } } } },
})

/** Two Kafka endpoints on one topic, MQTT variants, an Avro twin and attributes that evseal does not model. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach deep into it, and bend it
export const riverManifest = (): any => ({
  description: 'Rivers.',
  'x-team': { chat: '#rivers' },
  endpoints: {
    'gauges.Kafka': kafka('gauges', '{id}'),
    'alerts.Kafka': kafka('alerts', 'alert/{id}'),
    'river.Mqtt': { usage: ['producer'], protocol: 'MQTT/5.0', messagegroups: ['#/messagegroups/mqtt'] },
  },
  messagegroups: {
    gauges: { epoch: 3, messages: { Station: message('Station', '{id}'), Level: message('Level', '{id}') } },
    alerts: { messages: { Alert: message('Alert', 'alert/{id}') } },
    mqtt: { messages: { Station: variant('gauges', 'Station'), Level: variant('gauges', 'Level') } },
  },
  schemagroups: {
    avro: { schemas: { 'river.Level': { versions: { 1: { format: 'Avro/1.11.3', schema: record('Level') } } } } },
    structures: {
      schemas: {
        'river.Station': structure('Station'),
        'river.Level': structure('Level'),
        'river.Alert': structure('Alert'),
      },
    },
  },
})
