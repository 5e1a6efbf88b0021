import { Ajv } from 'ajv'
import avsc from 'avsc'
import type { SchemaSource } from '@/lib/formats/format'
import { inspectSchema } from '@/lib/formats/inspect'
import type { JsonObject } from '@/lib/model/json'
import { Channel } from '@/lib/runtime/carried-event'
import { EnvelopeWriter } from '@/lib/runtime/envelope-writer'
import { encodeRecord } from '@/lib/runtime/producer'
import { jsonPair } from './json-generator'
import { race, type Row } from './measure'
import { schemaPair } from './schema-generator'

interface Peer {
  name: string
  payload(): string
  isValid(payload: JsonObject): boolean
  encode(payload: JsonObject): unknown
}

// A batch takes well under a millisecond, so V8 needs many before it has optimised each contestant.
const RACE = { rounds: 61, warmUps: 60 }

function rowsFor(label: string, source: SchemaSource, peers: [Peer, ...Peer[]]): Row[] {
  const key = `{${inspectSchema(source).fields.find(({ type, nullable }) => type === 'string' && !nullable)?.path}}`
  const event = new Channel({
    events: [
      { name: 'e', type: 'e', source: '/bench', topic: 'e', subject: key, key, schema: 's', usesRegistry: true },
    ],
    schemas: [{ name: 's', versions: [{ version: 1, id: 1, source }] }],
  }).named('e')
  const version = event.schemas[0]?.approved()
  const writer = new EnvelopeWriter({})
  const [peer] = peers
  const texts = Array.from({ length: 500 }, peer.payload)
  const payloads = (): JsonObject[] => texts.map((text) => JSON.parse(text) as JsonObject)
  const checks = Object.fromEntries(
    peers.map(({ name, isValid }) => {
      if (!payloads().every(isValid)) throw new Error(`${name} refuses a payload, so it would do less work.`)
      return [name, isValid]
    }),
  )
  const times: Record<string, number> = race(
    payloads,
    { ...checks, payload: (payload) => version?.checked(payload), envelope: (payload) => writer.write(event, payload) },
    RACE,
  )
  const whole = race(
    payloads,
    {
      evseal: (payload) => encodeRecord(event, writer.write(event, payload), {}),
      peer: (payload) => peer.isValid(payload) && peer.encode(payload),
    },
    { rounds: 15, warmUps: 10 },
  )
  const row = (work: string, time: string, yardstick: string, target: number): Row => {
    return { work, figure: (times[time] ?? NaN) / (times[yardstick] ?? NaN), unit: '×', target, yardstick }
  }
  return [
    ...peers.flatMap(({ name }) => [
      row(`Validate ${label} payload, 50 fields`, 'payload', name, 1.5),
      row('The same, with its envelope, subject and key', 'envelope', name, 3),
    ]),
    {
      work: 'The whole record, encoded and with its headers',
      figure: whole.evseal / whole.peer,
      unit: '×',
      yardstick: `${peer.name}, then encoding the payload alone`,
    },
  ]
}

function avroRows(): Row[] {
  const { old: text } = schemaPair('avro', 50, 0)
  const type = avsc.Type.forSchema(JSON.parse(text))
  // A key cannot be empty.
  const payload = (): string => JSON.stringify(type.random(), (_, value) => (value === '' ? 'a' : value))
  const peer: Peer = {
    name: 'avsc',
    payload,
    isValid: (value) => type.isValid(value),
    encode: (value) => type.toBuffer(value),
  }
  return rowsFor('an Avro', { format: 'avro', text }, [peer])
}

function jsonRows(): Row[] {
  const source = { format: 'json-schema', text: jsonPair('json-schema', 50, 0).old } as const
  const example = JSON.stringify(inspectSchema(source).example())
  const peerFor = (name: string, schema: object): Peer => ({
    name,
    payload: () => example,
    isValid: new Ajv({ strict: false, validateFormats: false }).compile(schema),
    encode: (value) => Buffer.from(JSON.stringify(value)),
  })
  // evseal refuses a property that the schema does not declare. ajv does that work only when it is told to.
  const closed = JSON.parse(source.text, (_, part) =>
    part?.type === 'object' ? { ...part, additionalProperties: false } : part,
  )
  return rowsFor('a JSON Schema', source, [
    peerFor('ajv', JSON.parse(source.text)),
    peerFor('ajv, refusing undeclared properties too', closed),
  ])
}

export async function rows(): Promise<Row[]> {
  return [...avroRows(), ...jsonRows()]
}
