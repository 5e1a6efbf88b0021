import * as z from 'zod'
import { commonKeys, duration, name } from './common'

const patterns = z.array(z.string()).describe('Names, in which * stands for any text.')

const scope = z.strictObject({
  names: patterns.optional(),
  domains: z.array(name).optional(),
  stages: z.array(name).optional(),
  packs: z.partialRecord(z.enum(['events', 'kafka', 'sources', 'live']), z.boolean()).optional(),
  severities: z.record(z.string(), z.enum(['error', 'warning', 'info', 'off'])).optional(),
})
export type PolicyScope = z.infer<typeof scope>

const approvers = z.int().max(10)

export const policy = z.strictObject({
  kind: z.literal('Policy'),
  ...commonKeys,
  development: patterns.optional().describe('What is published without review. The default is dev.*.'),
  scopes: z.array(scope).optional().describe('Packs and severities for what matches. A later scope wins.'),
  approvals: z
    .strictObject({
      documentation: approvers.min(0).optional(),
      safeAddition: approvers.min(0).optional(),
      contract: approvers.min(1).optional(),
    })
    .optional()
    .describe('How many approvers of the owning team each kind of change needs. The default is 1.'),
  observedTeams: z.array(name).optional().describe('Teams whose findings are reported but do not block.'),
  fallbackTeam: name.optional().describe('Signs where the owners cannot, or have not by escalateAfter.'),
  remindAfter: duration.optional(),
  escalateAfter: duration.optional(),
  emergencyPublish: z.boolean().optional().describe('The default is true.'),
})
export type Policy = z.infer<typeof policy>
