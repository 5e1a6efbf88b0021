// Kept apart from the code that fills them in, so that the runtime's types need neither zod nor the catalog.
import type { SchemaSource } from '@/lib/formats/format'
import type { FailureClass } from '@/lib/model/failure-classes'

export interface ContractVersion {
  version: number
  /** What the registry knows it by. */
  id?: number
  guid?: string
  /** It may be read, as stored records carry its id, but not written. */
  deleted?: boolean
  source: SchemaSource
}

export interface ContractSchema {
  name: string
  /** Field path to its tags, beside those that the text gives. */
  tags?: Record<string, string[]>
  /** Oldest first. */
  versions: ContractVersion[]
}

/** One event on one channel. `source`, `subject`, `topic` and `key` are templates. */
export interface ContractEvent {
  name: string
  type: string
  source?: string
  subject?: string
  topic?: string
  key?: string
  qos?: number
  retain?: boolean
  schema?: string
  alternateSchemas?: string[]
  contentType?: string
  /** Whether its payloads travel in Confluent's wire format. */
  usesRegistry?: boolean
  retired?: boolean
}

export interface ContractConsumer {
  service: string
  group?: string
  /** The names of the events that it uses. The default is all of them. */
  events?: string[]
  /** The schema version that it reads with. The default is the latest. */
  version?: number
  deadLetter?: { topic?: string; sink?: string; classes?: FailureClass[] }
}

export interface ChannelContract {
  /** Absent for events that no channel carries. */
  channel?: string
  protocol?: string
  compacted?: boolean
  encryptedFields?: string[]
  events: ContractEvent[]
  schemas: ContractSchema[]
  consumers?: ContractConsumer[]
}
