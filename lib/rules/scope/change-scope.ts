import type { Rollout } from '@/lib/formats/history'
import type { Catalog } from '@/lib/model/catalog'
import { type Change, changesOf, type Edit } from '@/lib/model/edit'
import type { Kind, ResourceKey } from '@/lib/model/keys'
import type { Policy } from '@/lib/model/kinds/policy'
import type { Resource, ResourceOf } from '@/lib/model/resource'
import { policyOf } from '../policy'
import { type SchemaStep, schemaStepsOf } from './schema-steps'
import { affectedKeys } from './scope'
import { type Succession, successionsOf } from './successions'

export interface ChangeRequest {
  catalog: Catalog
  edits: readonly Edit[]
  /** Who deploys first, by schema name, where the author has said. */
  rollout?: Readonly<Record<string, Rollout>>
  /** What discovery found running. Its violations were already so. */
  discovered?: readonly Resource[]
  now: Date
}

export interface ChangeOf<K extends Kind> {
  before?: ResourceOf<K>
  after?: ResourceOf<K>
}

/** A step from the published catalog to a proposed one, with what several rules need to know of it. */
export class ChangeScope {
  readonly before: Catalog
  readonly after: Catalog
  /** The published policy, whatever the change does to it. */
  readonly policy: Policy
  readonly now: Date
  readonly discovered: readonly Resource[]
  readonly changes: Change[]
  readonly changed: ReadonlySet<ResourceKey>
  readonly affected: ReadonlySet<ResourceKey>
  readonly statedRollout: ReadonlyMap<string, Rollout>
  readonly schemaSteps: SchemaStep[]
  readonly successions: Succession[]

  constructor({ catalog, edits, rollout = {}, discovered = [], now }: ChangeRequest) {
    this.before = catalog
    this.after = catalog.apply(edits)
    this.policy = policyOf(catalog)
    this.now = now
    this.discovered = discovered
    this.changes = changesOf(catalog, edits)
    this.changed = new Set(edits.map(({ key }) => key))
    this.affected = affectedKeys(this.before, this.after, this.changed)
    this.statedRollout = new Map(Object.entries(rollout))
    this.schemaSteps = schemaStepsOf(this)
    this.successions = successionsOf(this)
  }

  changesTo<K extends Kind>(kind: K): ChangeOf<K>[] {
    return this.changes.filter(({ key }) => key.startsWith(`${kind}/`)) as ChangeOf<K>[]
  }
}
