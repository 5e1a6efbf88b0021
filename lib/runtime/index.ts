export type { ChannelContract, ContractSchema } from '@/lib/interchange/contract-terms'
export type { FailureClass } from '@/lib/model/failure-classes'
export { binary, structured, type CloudEvent, type Encoded } from './cloud-event'
export { createConsumer, type Consumer, type ConsumerOptions, type Outcome, type ReceivedEvent } from './consumer'
export type { ContractStore } from './contract-cache'
export type { DeadLetter } from './dead-letters'
export type { EventDetails } from './envelope-writer'
export { BusinessRuleViolation, ContractUnavailable, DeadLetterFailure, InvalidEvent, UnprotectedField } from './errors'
export type { EncryptionKey } from './keyring'
export {
  createProducer,
  type EncodingOptions,
  type OutgoingRecord,
  type Producer,
  type ProducerOptions,
  type Send,
} from './producer'
export type { IncomingRecord } from './read-record'
