import type { ContractConsumer } from '@/lib/interchange/contract-terms'
import type { FailureClass } from '@/lib/model/failure-classes'
import { DeadLetterFailure } from './errors'
import { headersOf, toBuffer, type IncomingRecord } from './read-record'

/** The failed record byte for byte, so still encrypted, with `dlq.` headers that say why and where from. */
export interface DeadLetter {
  /** The dead-letter channel's topic, or the name of the contract's sink. */
  topic: string
  key: Buffer | null
  value: Buffer | null
  headers: Record<string, string | Buffer | Buffer[]>
}

export interface DeadLetterOptions {
  /** Writes to the dead-letter channel, and resolves once the broker has the record. */
  send?(letter: DeadLetter): unknown
  /** The same for a contract that names a sink in place of a channel. */
  sink?(letter: DeadLetter): unknown
}

export type Failure = Error & { failureClass: FailureClass }

const REASON_LENGTH = 1000

function letterOf(
  topic: string,
  record: IncomingRecord,
  { service, group }: ContractConsumer,
  failure: Failure,
): DeadLetter {
  const facts = {
    class: failure.failureClass,
    reason: failure.message.slice(0, REASON_LENGTH),
    topic: record.topic,
    partition: record.partition,
    offset: record.offset,
    service,
    group,
    time: new Date().toISOString(),
  }
  // A replayed record may fail again, and must not keep the place of its last failure.
  const own = headersOf(record).filter(([name]) => !name.startsWith('dlq.'))
  return {
    topic,
    key: record.key === undefined || record.key === null ? null : toBuffer(record.key),
    value: record.value === undefined || record.value === null ? null : toBuffer(record.value),
    headers: Object.fromEntries([
      ...own.map(([name, values]) => [name, values.length === 1 ? values[0] : values]),
      ...Object.entries(facts).flatMap(([name, fact]) => (fact === undefined ? [] : [[`dlq.${name}`, String(fact)]])),
    ]),
  }
}

/** Resolves only once the record is where the contract says. Throws `DeadLetterFailure`. */
export async function deadLetter(
  record: IncomingRecord,
  consumer: ContractConsumer,
  failure: Failure,
  { send, sink }: DeadLetterOptions,
): Promise<DeadLetter> {
  const { topic, sink: sinkName, classes } = consumer.deadLetter ?? {}
  const stuck = (why: string, cause: unknown = failure): Error =>
    new DeadLetterFailure(`A record failed (${failure.failureClass}: ${failure.message}), and ${why}.`, { cause })
  const target = topic ?? sinkName
  if (target === undefined) throw stuck(`${consumer.service} declares no dead-letter channel`)
  if (classes && !classes.includes(failure.failureClass))
    throw stuck(`${consumer.service} does not declare that class for ${target}`)
  const write = topic === undefined ? sink : send
  if (!write)
    throw stuck(`the consumer was given no "${topic === undefined ? 'sink' : 'send'}" to write it to ${target}`)
  const letter = letterOf(target, record, consumer, failure)
  try {
    await write(letter)
  } catch (error) {
    throw stuck(`it could not be written to ${target}`, error)
  }
  return letter
}
