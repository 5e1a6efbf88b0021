import type { Catalog } from '@/lib/model/catalog'
import type { ReadResource } from '@/lib/model/catalog-input'
import { keyOf } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { WrittenSchema } from '../hints'
import { Claims, over } from './claims'
import type { ApiMessage } from './message'
import { identityOfText, type Payload } from './payload'

type Source = Omit<WrittenSchema, 'name'> & Pick<Payload, 'locate'>

/** The Schemas of the payloads of one import. */
export class Schemas {
  private readonly claims: Claims<string>
  private readonly read = new Map<string, ReadResource>()

  constructor(private readonly published: Catalog) {
    this.claims = new Claims('Schema', published)
  }

  resources(): ReadResource[] {
    return [...this.read.values()]
  }

  /** A schema is named after its event, unless the event has one already. */
  add({ payload, hints }: ApiMessage, event: string, former?: string): string | undefined {
    if (!payload) return undefined
    const namesake = this.published.get('Schema', event)
    const name = this.claims.add(payload.identity, {
      known: [hints.schema, former, namesake && identityOfText(namesake) === payload.identity ? event : undefined],
      fresh: [event, `${event}.payload`],
      joins: ([identity]) => identity === payload.identity,
    })
    if (!this.read.has(name)) this.put(name, payload, hints.compatibility)
    for (const dependency of payload.dependencies) {
      if (this.read.has(dependency.name)) continue
      this.claims.add(identityOfText(dependency), {
        known: [dependency.name],
        fresh: [dependency.name],
        joins: () => true,
      })
      // A schema may refer to an old version of another, which is no reason to bring that version back.
      const isKnown = this.published.versionsOf(dependency.name).some(({ text }) => text === dependency.text)
      const held = isKnown ? this.published.get('Schema', dependency.name) : undefined
      this.put(dependency.name, { ...(held ?? dependency), locate: dependency.locate })
    }
    return name
  }

  /** The published schema, in place of a message's copy of it. */
  keep(name: string | undefined, { part }: ApiMessage): string | undefined {
    const held = this.published.get('Schema', name)
    if (held && !this.read.has(held.name)) this.put(held.name, { ...held, locate: () => part.get('payload').place })
    return name
  }

  private put(name: string, source: Source, compatibility?: Schema['compatibility']): void {
    const before = this.published.get('Schema', name)
    const { draft: _draft, references: _references, ...unsaid } = before ?? ({} as Partial<Schema>)
    const { format, text, draft, locate } = source
    const references = source.references?.map(({ version, ...reference }) =>
      this.published.versionsOf(reference.schema).some((held) => held.version === version)
        ? { ...reference, version }
        : reference,
    )
    const isUnchanged = before && before.draft === draft && identityOfText(before) === identityOfText(source)
    const said = isUnchanged ? before : over<Schema>(unsaid, { kind: 'Schema', name, format, text, draft, references })
    const resource = over(said, { ...said, compatibility })
    this.read.set(name, {
      key: keyOf(resource),
      resource,
      locate: (pointer, within) => locate(within === 'schema-text' ? pointer : ''),
    })
  }
}
