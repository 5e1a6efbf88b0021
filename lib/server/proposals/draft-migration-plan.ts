import * as z from 'zod'
import { resourceToYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { keyOf } from '@/lib/model/keys'
import { migrationPlan } from '@/lib/model/kinds/migration-plan'
import { resource } from '@/lib/model/resource'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { onTopOf } from './draft'

export const draftMigrationPlan = defineUseCase({
  summary: "Draft the migration plan that a change to a resource needs: its fields, steps, consumers' parts and sunset",
  permission: 'read',
  input: z.strictObject({
    resource: resource.describe('As it would become.'),
    proposal: rowNumber.optional().describe('The proposal that the change is part of.'),
  }),
  output: z.object({ resource: migrationPlan, yaml: z.string() }),
  async run({ resource: changed, proposal }, call) {
    const request = await onTopOf(call, proposal, [{ resource: changed }])
    const plan = await call.engine.run('draftPlan', { ...request, key: keyOf(changed) })
    if (!plan) throw new Refusal('conflict', `Nothing in this change to ${changed.name} lacks a migration plan.`)
    return { resource: plan, yaml: resourceToYaml(plan) }
  },
})
