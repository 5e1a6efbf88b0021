import { isWithin } from '@/lib/formats/tagged-fields'
import { templateVariables } from '@/lib/model/templates'
import { fill } from '../cloud-event-example'
import type { Contract } from './contract'
import { librdkafkaSettings } from './kafka-settings'
import { typeScriptLiteral as literal } from './literals'
import { lines, type Snippet, type Value } from './snippet'

function expression([name, value]: [string, Value]): string {
  // The client's types know acks only as a number.
  if (name === 'acks' && value === 'all') return '-1, // all replicas'
  return `${typeof value === 'object' ? `env("${value.env}")` : literal(value)},`
}

function client(contract: Contract): string {
  const settings = librdkafkaSettings(contract).map((setting) => `  ${literal(setting[0])}: ${expression(setting)}`)
  const role = contract.side === 'produce' ? 'producer' : 'consumer'
  return lines(`const ${role} = new KafkaJS.Kafka().${role}({`, settings, '})', `await ${role}.connect()`)
}

function runtimeOptions({ channel }: Contract): string[] {
  return [
    '  url: env("EVSEAL_URL"),',
    '  token: env("EVSEAL_TOKEN"),',
    `  channel: ${literal(channel.name)},`,
    ...(channel.encryptedFields?.length
      ? ['  keys: [{ id: env("FIELD_KEY_ID"), secret: Buffer.from(env("FIELD_KEY"), "base64") }],']
      : []),
  ]
}

function consume(contract: Contract): string {
  const { isShared, type, service, consumption, address } = contract
  const deadLetters = service !== undefined && consumption?.deadLetter?.channel !== undefined
  const use = `${isShared ? `if (event.type === ${literal(type)}) ` : ''}console.log(event.id, event.data)`
  return lines(
    deadLetters && client({ ...contract, side: 'produce', production: undefined }),
    'const events = createConsumer({',
    runtimeOptions(contract),
    service !== undefined && `  service: ${literal(service)},`,
    deadLetters &&
      '  send: ({ topic, key, value, headers }) => producer.send({ topic, messages: [{ key, value, headers }] }),',
    '})',
    '',
    client(contract),
    `await consumer.subscribe({ topic: ${literal(address)} })`,
    '// An offset is committed only once eachMessage has returned.',
    'await consumer.run({',
    '  async eachMessage({ topic, partition, message }) {',
    deadLetters
      ? ['    await events.handle({ topic, partition, ...message }, (event) => {', `      ${use}`, '    })']
      : ['    const event = await events.read({ topic, partition, ...message })', `    ${use}`],
    '  },',
    '})',
  )
}

function produce(contract: Contract): string {
  const { channel, data, templates, name } = contract
  const variables = [...new Set(templates.flatMap(templateVariables))]
  const missing = variables.filter((variable) => fill(`{${variable}}`, data) === `{${variable}}`)
  const showsEncrypted = variables.some((variable) =>
    channel.encryptedFields?.some((field) => isWithin(variable, field)),
  )
  const details = { variables: Object.fromEntries(missing.map((variable) => [variable, 'example'])) }
  return lines(
    client(contract),
    'const events = createProducer({',
    runtimeOptions(contract),
    '  encrypt: "listed",',
    showsEncrypted && '  pseudonymKey: Buffer.from(env("PSEUDONYM_KEY"), "base64"),',
    '  send: ({ topic, key, value, headers }) => producer.send({ topic, messages: [{ key, value, headers }] }),',
    '})',
    '',
    `const data = ${literal(data)}`,
    '// It throws, and sends nothing, if the approved schema does not allow the payload.',
    `await events.publish(${literal(name)}, data${missing.length > 0 ? `, ${literal(details)}` : ''})`,
    'await producer.disconnect()',
  )
}

export function typeScriptSnippet(contract: Contract): Snippet {
  const { side } = contract
  return {
    language: 'TypeScript',
    needs: 'The evseal package that your instance runs, and @confluentinc/kafka-javascript',
    code: lines(
      `// Save as ${side}.mts, and run with: npx tsx ${side}.mts`,
      'import { KafkaJS } from "@confluentinc/kafka-javascript"',
      `import { ${side === 'produce' ? 'createProducer' : 'createConsumer'} } from "evseal/runtime"`,
      '',
      'function env(name: string): string {',
      '  const value = process.env[name]',
      '  if (!value) throw new Error(`Set ${name}.`)',
      '  return value',
      '}',
      '',
      (side === 'produce' ? produce : consume)(contract),
    ),
  }
}
