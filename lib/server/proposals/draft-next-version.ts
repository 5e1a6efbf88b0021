import * as z from 'zod'
import { schema } from '@/lib/model/kinds/schema'
import { resource } from '@/lib/model/resource'
import { draftNextVersion as draft } from '@/lib/review/next-version'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'

export const draftNextVersion = defineUseCase({
  summary: "Draft the way forward for a breaking schema: its channel's next version, a dead-letter channel and a plan",
  permission: 'read',
  input: z.strictObject({ schema: schema.describe('A published schema, with the text that breaks.') }),
  output: z.object({ resources: z.array(resource) }),
  run({ schema: breaking }, { snapshot: { catalog } }) {
    found(catalog.get('Schema', breaking.name), `Schema named "${breaking.name}"`)
    return { resources: draft(catalog, breaking, new Date()) }
  },
})
