import type { Catalog } from '@/lib/model/catalog'
import { SCHEMA_TYPES } from '@/lib/model/schema-terms'
import type { SchemaContent, SchemaVersion } from '@/lib/model/schema-version'
import { absentOn, type RegistryClient, RemoteError } from './client'
import { type Placement, remoteName, writtenReference } from './placement'
import { LACKING, RegistryReader, subjectPath } from './reader'
import { translate } from './translate'
import * as wire from './wire'

/** Where another registry holds a version. Its numbers are its own. */
export type Place = Pick<wire.Row, 'version' | 'id'>

export interface Verdict {
  verdict: 'accepts' | 'refuses' | 'unknown'
  reasons: string[]
}

type Resolve = (name: string, version: SchemaVersion) => Promise<Place | undefined>

const UNPROCESSABLE = 422

/** Whether it is the registry's answer on a schema, which asking again would not change. */
export function isRefusal(error: unknown): error is RemoteError {
  return error instanceof RemoteError && [400, 409, 413, UNPROCESSABLE].includes(error.status)
}

/**
 * A catalog's versions as another registry sees them. Registries rewrite a text in their own way, so only the registry
 * itself can say whether it holds one.
 */
export class Mirror {
  /** Every version that has been found or registered so far, with the form in which the registry shows it. */
  readonly places = new Map<SchemaVersion, Place & { name: string; shown: SchemaContent }>()
  private readonly underWay = new Set<SchemaVersion>()

  constructor(
    private readonly client: RegistryClient,
    private readonly catalog: Catalog,
    private readonly placement: Placement = {},
  ) {}

  async find(name: string, version: SchemaVersion): Promise<Place | undefined> {
    if (this.places.has(version)) return this.places.get(version)
    const input = await this.inputOf(name, version, (...target) => this.find(...target))
    return typeof input === 'string' ? undefined : this.lookUp(name, version, input)
  }

  /** Registers what it refers to first. `check` is asked before each registration, and refuses by throwing. */
  async register(name: string, version: SchemaVersion, check?: (name: string) => void): Promise<Place> {
    const input = await this.inputOf(name, version, (...target) => this.register(...target, check))
    if (typeof input === 'string') throw new RemoteError(input, UNPROCESSABLE)
    const held = this.places.get(version) ?? (await this.lookUp(name, version, input))
    if (held) return held
    check?.(name)
    await this.client.call(`/subjects/${this.pathOf(name)}/versions`, wire.registered, input)
    const place = await this.lookUp(name, version, input)
    if (!place) throw new RemoteError(`${this.client.host} took ${name}, but does not show it yet.`, 0)
    return place
  }

  /** Whether the registry would take it now. What keeps the question from being answered makes it unknown. */
  async judge(name: string, version: SchemaVersion): Promise<Verdict> {
    try {
      const input = await this.inputOf(name, version, (...target) => this.find(...target))
      if (typeof input === 'string') return { verdict: 'unknown', reasons: [input] }
      if (await this.lookUp(name, version, input)) return { verdict: 'accepts', reasons: ['It already holds this.'] }
      const reasons = await this.objections(name, input)
      return { verdict: reasons.length > 0 ? 'refuses' : 'accepts', reasons }
    } catch (error) {
      if (!(error instanceof RemoteError)) throw error
      return { verdict: isRefusal(error) ? 'refuses' : 'unknown', reasons: [error.message] }
    }
  }

  private async objections(name: string, input: wire.SchemaInput): Promise<string[]> {
    const { client } = this
    const reader = new RegistryReader(client)
    const subject = this.subjectOf(name)
    const mode = await reader.mode(subject, '?defaultToGlobal=true')
    if (mode && /^(READONLY|IMPORT)/.test(mode)) return [`The subject is in ${client.quote(mode)} mode there.`]

    const test = async (against: string): Promise<string[]> => {
      const path = `/compatibility/subjects/${this.pathOf(name)}/versions${against}?verbose=true`
      const { is_compatible: isCompatible, messages } = await client.call(path, wire.compatibility, input)
      return isCompatible
        ? []
        : (messages?.length ? messages : ['It is incompatible.']).map((said) => client.quote(said))
    }
    const ofAll = await test('').catch(absentOn(...LACKING))
    if (ofAll) return ofAll
    // Older servers test against one version at a time.
    const live = (await reader.versions(subject, 'live')).sort((first, second) => first - second)
    const level = (await reader.config(subject)).compatibilityLevel ?? (await reader.config()).compatibilityLevel
    const reasons: string[] = []
    for (const number of level?.endsWith('_TRANSITIVE') ? live : live.slice(-1))
      reasons.push(...(await test(`/${number}`)))
    return reasons
  }

  private async lookUp(name: string, version: SchemaVersion, input: wire.SchemaInput): Promise<Place | undefined> {
    const row = await this.client.call(`/subjects/${this.pathOf(name)}`, wire.row, input).catch(absentOn(404))
    if (!row) return undefined
    const place = { version: row.version, id: row.id }
    const [arrival] = translate([{ name: this.subjectOf(name), rows: [{ ...row, deleted: false }] }], this.placement)
    this.places.set(version, { ...place, name, shown: arrival?.versions[0] ?? version })
    return place
  }

  /** With its references in the registry's numbers, or else why that cannot be written. */
  private async inputOf(name: string, version: SchemaVersion, resolve: Resolve): Promise<wire.SchemaInput | string> {
    if (this.underWay.has(version)) return `${name} refers to itself, so no registry can be given it.`
    this.underWay.add(version)
    try {
      const references: wire.SchemaInput['references'] = []
      for (const to of version.references) {
        const target = this.catalog.historyOf(to.schema).find((held) => held.version === to.version)
        const place = target && (await resolve(to.schema, target))
        if (!place) return `It refers to version ${to.version} of ${to.schema}, which is not in that registry yet.`
        const subject = writtenReference(this.subjectOf(name), this.subjectOf(to.schema))
        references.push({ name: to.name, subject, version: place.version })
      }
      const { format, text, metadata, ruleSet } = version
      // Servers from before there were other types refuse these two fields.
      return {
        schema: text,
        schemaType: format === 'avro' ? undefined : SCHEMA_TYPES[format],
        references: references.length > 0 ? references : undefined,
        metadata,
        ruleSet,
      }
    } finally {
      this.underWay.delete(version)
    }
  }

  private subjectOf(name: string): string {
    const subject = remoteName(name, this.placement)
    if (subject !== undefined) return subject
    throw new RemoteError(
      `${name} is outside ${this.placement.context}, which that registry stands for.`,
      UNPROCESSABLE,
    )
  }

  private pathOf(name: string): string {
    return subjectPath(this.subjectOf(name))
  }
}
