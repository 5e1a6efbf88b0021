import { draftGroupChannel, draftRowEvent } from '@/lib/review/guides/source-events'

export const sampleOf = (body: unknown, more = {}) => ({
  origin: 'https://example.org/levels',
  at: '2030-01-01T00:00:00Z',
  body,
  ...more,
})

/** A source that meets every rule of its pack, as the portal drafts it. */
export function rivers(owner = 'checkout') {
  const row = {
    id: 'GET /levels',
    transport: 'rest',
    summary: 'A reading of a river gauge, every quarter of an hour.',
    documented: [
      { path: 'gaugeId', type: 'string', description: "The number in the water authority's register." },
      {
        path: 'level',
        type: 'number',
        nullable: true,
        unit: 'cm',
        description: 'Height above the zero mark of the staff.',
      },
    ],
    samples: [
      sampleOf([
        { gaugeId: 'a1', level: 1.5 },
        { gaugeId: 'a2', level: null },
      ]),
    ],
    keep: ['rivers.level'],
  } as never
  const index = 'https://example.org/openapi.json'
  const [event, schema, twin] = draftRowEvent({ row, type: 'rivers.level', owner, index, key: 'gauge_id' }).resources
  const answers = {
    channel: 'rivers.mqtt',
    owner,
    broker: 'edge',
    partitions: 1,
    partitionsReason: '',
    retention: '7d',
  }
  const channel = draftGroupChannel(answers, false, [event as never])
  const broker = {
    kind: 'Broker',
    name: 'edge',
    owner,
    protocol: 'mqtt',
    host: 'edge.example.org',
    authentication: 'mtls',
    tls: true,
  }
  const source = { kind: 'Source', name: 'rivers', owner, hitList: { index, rows: [row] } }
  return { row, source, event, schema, twin, channel, broker, all: [source, event, schema, twin, channel, broker] }
}
