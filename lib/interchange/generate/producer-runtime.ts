/** The names that the text below declares or needs. */
export const RUNTIME_NAMES =
  'CloudEvent Outgoing Send Contract Values Encoded Array Promise Record Date Error Object String JSON Uint8Array Omit'.split(
    ' ',
  )

/** What every file of producers starts with, so that it needs no package. */
export const PRODUCER_RUNTIME = `export interface CloudEvent<Data = unknown> {
  specversion: '1.0'
  id: string
  type: string
  source: string
  subject?: string
  time: string
  datacontenttype?: string
  data: Data
}

/** An event, and where its contract says that it goes. */
export interface Outgoing {
  protocol?: string
  topic?: string
  key?: string
  qos?: 0 | 1 | 2
  retain?: boolean
  event: CloudEvent
}

/** Hands a message to your Kafka, MQTT or AMQP client. */
export type Send = (message: Outgoing) => unknown

export interface Encoded {
  headers: Record<string, string>
  value: string
}

/** CloudEvents' structured mode: the whole event is the value. */
export function structured({ event }: Outgoing): Encoded {
  return { headers: { 'content-type': 'application/cloudevents+json' }, value: JSON.stringify(event) }
}

/** CloudEvents' binary mode, for JSON payloads. The prefix is ce_ for Kafka, and empty for MQTT. */
export function binary({ event: { data, datacontenttype, ...attributes } }: Outgoing, prefix = 'ce_'): Encoded {
  const headers: Record<string, string> = { 'content-type': datacontenttype ?? 'application/json' }
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) headers[prefix + name] = value
  return { headers, value: JSON.stringify(data) }
}

type Contract = Omit<Outgoing, 'event'> & { type: string; source: string; subject?: string; datacontenttype?: string }

async function publish(send: Send, contract: Contract, data: unknown, variables: object = {}): Promise<void> {
  const { type, source, subject, datacontenttype, topic, key, ...delivery } = contract
  const within = (holder: unknown, path: string): unknown =>
    path.split('.').reduce((inner, name) => (inner as Record<string, unknown> | undefined)?.[name], holder)
  const fill = (template: string, escape = (text: string): string => text): string =>
    template.replace(/\\{[+#./;?&]?([^{}]+)\\}/g, (_, name: string) => {
      const value = (variables as Record<string, unknown>)[name] ?? within(data, name)
      if (value === undefined || value === null) throw new Error(\`\${type} needs a value for {\${name}}.\`)
      return escape(String(value))
    })
  // In an MQTT topic, a value stays one level, and is no wildcard.
  const oneLevel = (text: string): string => text.replace(/[%/+#\\0]/g, encodeURIComponent)
  await send({
    ...delivery,
    topic: topic && fill(topic, delivery.protocol === 'mqtt' ? oneLevel : undefined),
    key: key && fill(key),
    event: {
      specversion: '1.0',
      id: crypto.randomUUID(),
      type,
      source: fill(source),
      subject: subject && fill(subject),
      time: new Date().toISOString(),
      datacontenttype,
      data,
    },
  })
}`
