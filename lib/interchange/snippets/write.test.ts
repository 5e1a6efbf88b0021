import { execFileSync, spawnSync } from 'node:child_process'
import { transformSync } from 'esbuild'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import { consumersOf, producersOf } from '@/lib/model/topology'
import { orders } from '@/lib/testing/orders'
import { pythonLiteral, shellWord, typeScriptLiteral } from './literals'
import { writeSnippets } from './write'

const { all, broker, channel, event, producing, consuming } = orders()
const hasPython = spawnSync('python3', ['-V']).status === 0
const HOSTILE = `a'b"c\\d $(echo x) \`y\` \${z} */ \\u000a\n""" é😀`

function written(side, ...changes) {
  const catalog = Catalog.of([...new Map([...all, ...changes].map((resource) => [keyOf(resource), resource])).values()])
  const [user] = (side === 'consume' ? consumersOf : producersOf)(catalog, channel.name)
  const request = { event: catalog.get('Event', event.name), channel: catalog.get('Channel', channel.name), side, user }
  const { snippets, notes } = writeSnippets(catalog, request)
  return { notes, ...Object.fromEntries(snippets.map(({ language, code }) => [language, code])) }
}

/** Runs a shell snippet with a function in the program's place, and returns its arguments. */
function argumentsOf(code, program) {
  const env = {
    PATH: process.env.PATH,
    KAFKA_USERNAME: 'ada',
    KAFKA_PASSWORD: 'p w',
    MQTT_USERNAME: 'ada',
    MQTT_PASSWORD: 'p w',
  }
  return execFileSync('sh', ['-c', `${program}() { printf '%s\\0' "$@"; }\n${code}`], { env, encoding: 'utf8' }).split(
    '\0',
  )
}

test("a producer's snippets carry its settings under each client's names", () => {
  const { TypeScript, Java, Python, kcat, notes } = written('produce', producing({}, { 'delivery.timeout.ms': '9000' }))
  expect(TypeScript).toMatch(/"acks": -1,.*\n.*"enable.idempotence": true,\n.*"delivery.timeout.ms": 9000,/)
  expect(Python).toContain('"security.protocol": "sasl_ssl",\n    "sasl.mechanism": "SCRAM-SHA-512"')
  expect(Python).toContain('AvroSerializer(')
  expect(Java).toContain('config.put("request.timeout.ms", "8995");')
  expect(Java).toContain('subject.TopicNameStrategy')
  expect(TypeScript).toContain('events.publish("order.created", data)')
  for (const code of [Java, Python]) expect(code).toMatch(/"ce_type"[:,] "order.created"/)
  expect([kcat, notes[0]]).toEqual([undefined, 'kcat has no Avro serializer, so it cannot produce this event.'])
})

test('weak settings are shown as they are, without an idempotence that clients would refuse', () => {
  expect(written('produce', producing({ config: { acks: 1 } })).Python).toContain(
    '"acks": 1,\n    "enable.idempotence": False',
  )
})

test("a consumer's carry its group and its offset reset", () => {
  const { Java, Python, kcat } = written('consume', consuming({ group: 'g1', offsetReset: { policy: 'none' } }))
  expect(Java).toContain('config.put("group.id", "g1");\n    config.put("auto.offset.reset", "none");')
  expect(Python).toContain('"group.id": "g1",\n    "auto.offset.reset": "error"')
  expect(argumentsOf(kcat, 'kcat')).toEqual(expect.arrayContaining(['orders.v1', 'sasl.password=p w']))
  expect(kcat).not.toContain('g1')
})

test("users' text stays text in every language", () => {
  const hostile = { ...event, schema: undefined, type: HOSTILE, examples: [{ data: { order_id: HOSTILE } }] }
  const { TypeScript, Java, Python, kcat } = written('produce', hostile)
  expect(argumentsOf(kcat, 'kcat')).toEqual(expect.arrayContaining([HOSTILE, `ce_type=${HOSTILE}`]))
  expect(() => transformSync(TypeScript, { loader: 'ts' })).not.toThrow()
  expect(Java.match(/"""/g)).toHaveLength(2)
  expect(Java).toMatch(/^[\n -~]*$/)
  if (hasPython) execFileSync('python3', ['-c', 'import ast, sys; ast.parse(sys.stdin.read())'], { input: Python })
})

test('MQTT gets the Mosquitto clients, and AMQP a reason', () => {
  const mqtt = [
    { ...broker, protocol: 'mqtt', host: 'mqtt.example.com:8883' },
    { ...channel, events: [{ event: event.name, address: 'orders/id-{order_id}/made', qos: 2 }] },
  ]
  expect(argumentsOf(written('consume', ...mqtt).Mosquitto, 'mosquitto_sub').join(' ')).toContain(
    '-t orders/+/made -V 5 -h mqtt.example.com -p 8883 -q 2 --capath',
  )
  expect(written('consume', { ...broker, protocol: 'amqp' })).toEqual({ notes: [expect.stringContaining('uses AMQP')] })
})

const values = [
  JSON.parse('{"__proto__": {"a": 1}}'),
  HOSTILE,
  ...JSON.parse(
    JSON.stringify(fc.sample(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 }), { seed: 1, numRuns: 200 })),
  ),
]

test('JavaScript and the shell read each literal back as it was', () => {
  for (const value of values)
    expect(JSON.stringify(new Function(`return ${typeScriptLiteral(value)}`)())).toBe(JSON.stringify(value))
  const texts = [HOSTILE, ...fc.sample(fc.string(), { seed: 1, numRuns: 200 })]
  expect(argumentsOf(`show ${texts.map(shellWord).join(' ')}`, 'show')).toEqual([...texts, ''])
})

test.skipIf(!hasPython)('and so does Python', () => {
  const program = 'import ast, json, sys; print(json.dumps(ast.literal_eval(sys.stdin.read())))'
  const read = execFileSync('python3', ['-c', program], { input: pythonLiteral(values), encoding: 'utf8' })
  expect(JSON.stringify(JSON.parse(read))).toBe(JSON.stringify(values))
})

test('a protocol with no snippets is called by its own name', () => {
  const { notes } = written('consume', { ...broker, protocol: 'http', protocolName: 'pulsar' })
  expect(notes).toEqual([expect.stringContaining('This channel uses pulsar,')])
})
