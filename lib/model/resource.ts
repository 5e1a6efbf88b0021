import * as z from 'zod'
import type { Kind } from './keys'
import { broker } from './kinds/broker'
import { channel } from './kinds/channel'
import { domain } from './kinds/domain'
import { event } from './kinds/event'
import { migrationPlan } from './kinds/migration-plan'
import { policy } from './kinds/policy'
import { registryConfig } from './kinds/registry-config'
import { schema } from './kinds/schema'
import { service } from './kinds/service'
import { source } from './kinds/source'
import { team } from './kinds/team'
import { waiver } from './kinds/waiver'

export const resource = z.discriminatedUnion('kind', [
  team,
  domain,
  broker,
  schema,
  event,
  channel,
  service,
  source,
  migrationPlan,
  waiver,
  policy,
  registryConfig,
])

export type Resource = z.infer<typeof resource>
export type ResourceOf<K extends Kind> = Extract<Resource, { kind: K }>

/** The team that answers for a resource. A team answers for itself. */
export function ownerOf(owned: Resource): string | undefined {
  return owned.kind === 'Team' ? owned.name : owned.owner
}
