import { diffFields } from '@/lib/formats/field-changes'
import { isWithin } from '@/lib/formats/tagged-fields'
import type { ChannelContract, ContractEvent } from '@/lib/interchange/contract-terms'
import { appendTo } from '@/lib/model/list-map'
import { NotInContract } from './errors'
import type { ApprovedVersion } from './payloads/approved-version'
import { SchemaHistory } from './payloads/schema-history'
import { Template } from './template'

const templateOf = (text: string | undefined): Template | undefined => (text ? new Template(text) : undefined)

interface ProtectedPaths {
  listed: string[]
  all: string[]
}

/** Tags and lists name a field as it is called today, and an earlier version may call it something else. */
function withFormerPaths(earlier: ApprovedVersion, latest: ApprovedVersion): (paths: string[]) => string[] {
  const renames = diffFields(earlier.fields, latest.fields).filter((change) => change.kind === 'renamed')
  const formerPath = (path: string): string => {
    const innermost = renames.findLast((rename) => isWithin(path, rename.path))
    return innermost ? innermost.before.path + path.slice(innermost.path.length) : path
  }
  return (paths) => [...new Set([...paths, ...paths.map(formerPath)])]
}

/** One event on one channel, ready for use. */
export class CarriedEvent {
  readonly source: Template
  readonly subject?: Template
  readonly topic?: Template
  readonly key?: Template
  /** The fields that the channel lists as encrypted. */
  readonly listed: readonly string[]
  private readonly protectedPaths = new Map<ApprovedVersion, ProtectedPaths>()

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

  /** The listed fields, under the names that they have in a version. */
  listedIn(version: ApprovedVersion): string[] {
    return this.pathsIn(version).listed
  }

  /** Those, and the fields that have a tag there or in the latest version. */
  protectedIn(version: ApprovedVersion): string[] {
    return this.pathsIn(version).all
  }

  private pathsIn(version: ApprovedVersion): ProtectedPaths {
    let paths = this.protectedPaths.get(version)
    if (paths) return paths
    const latest = this.schemas.find(({ schema }) => schema === version.schema)?.find(({ deleted }) => !deleted)
    const asThere = latest && latest !== version ? withFormerPaths(version, latest) : (same: string[]) => same
    const listed = asThere([...this.listed])
    const all = [...new Set([...listed, ...version.tagged.keys(), ...asThere([...(latest?.tagged.keys() ?? [])])])]
    this.protectedPaths.set(version, (paths = { listed, all }))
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
      appendTo(this.byType, type, event)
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
