import type { ChannelContract, ContractEvent } from '@/lib/interchange/contract-terms'
import { NotInContract } from './errors'
import type { ApprovedVersion } from './payloads/approved-version'
import { SchemaHistory } from './payloads/schema-history'
import { Template } from './template'

const templateOf = (text: string | undefined): Template | undefined => (text ? new Template(text) : undefined)

/** One event on one channel, ready for use. */
export class CarriedEvent {
  readonly source: Template
  readonly subject?: Template
  readonly topic?: Template
  readonly key?: Template
  /** The fields that the channel lists as encrypted. */
  readonly listed: readonly string[]
  private readonly protectedPaths = new Map<ApprovedVersion, string[]>()

  /** `schemas` are its own, and then its alternates. */
  constructor(
    readonly terms: ContractEvent,
    readonly contract: ChannelContract,
    readonly schemas: SchemaHistory[],
  ) {
    this.source = new Template(terms.source || '{source}')
    this.subject = templateOf(terms.subject)
    this.topic = templateOf(terms.topic)
    this.key = templateOf(terms.key)
    this.listed = contract.encryptedFields ?? []
  }

  /** The listed fields, and those with a tag. */
  protectedIn(version: ApprovedVersion): string[] {
    let paths = this.protectedPaths.get(version)
    if (!paths) this.protectedPaths.set(version, (paths = [...new Set([...this.listed, ...version.tagged.keys()])]))
    return paths
  }
}

/** A contract with its events indexed. */
export class Channel {
  readonly events: CarriedEvent[]
  private readonly byName = new Map<string, CarriedEvent>()
  private readonly byType = new Map<string, CarriedEvent[]>()

  constructor(readonly contract: ChannelContract) {
    const histories = new Map(contract.schemas.map((schema) => [schema.name, new SchemaHistory(schema)]))
    this.events = contract.events.map((terms) => {
      const names = [terms.schema ?? [], terms.alternateSchemas ?? []].flat()
      return new CarriedEvent(
        terms,
        contract,
        names.map((name) => histories.get(name) ?? new SchemaHistory({ name, versions: [] })),
      )
    })
    for (const event of this.events) {
      const { name, type } = event.terms
      if (!this.byName.has(name)) this.byName.set(name, event)
      if (!this.byType.get(type)?.push(event)) this.byType.set(type, [event])
    }
  }

  ofType(type: string): CarriedEvent[] {
    const events = this.byType.get(type)
    if (events) return events
    throw new NotInContract([
      {
        pointer: '/type',
        message: `${this.contract.channel ?? 'The contract'} has no event ${JSON.stringify(type.slice(0, 200))}.`,
      },
    ])
  }

  /** By its name in the catalog, or else by its CloudEvents type. */
  named(name: string): CarriedEvent {
    return this.byName.get(name) ?? (this.ofType(name)[0] as CarriedEvent)
  }
}
