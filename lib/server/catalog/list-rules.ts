import * as z from 'zod'
import { RULES } from '@/lib/rules/packs'
import { defineUseCase } from '../use-case'

export const listRules = defineUseCase({
  summary: 'Every rule',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({
    rules: z.array(
      z.object({
        id: z.string(),
        pack: z.string(),
        requires: z.string(),
        why: z.string(),
        severity: z.string(),
        fixed: z.boolean(),
      }),
    ),
  }),
  run: () => ({
    rules: RULES.map(({ id, pack, requires, why, severity = 'error', fixed = false }) => ({
      id,
      pack,
      requires,
      why,
      severity,
      fixed,
    })),
  }),
})
