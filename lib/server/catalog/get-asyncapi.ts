import * as z from 'zod'
import { keyOf } from '@/lib/model/keys'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { kind, text } from '../views/inputs'

export const getAsyncApi = defineUseCase({
  summary: 'The AsyncAPI document of an event, channel, service or domain',
  permission: 'read',
  input: z.strictObject({ kind, name: text }),
  output: z.object({
    yaml: z.string().optional().describe('Absent while `finding` stands.'),
    finding: findings.element.optional(),
    parsed: z.string().optional().describe("For previews: the official parser's serialisation."),
    problems: z.array(z.string()),
  }),
  run: async (named, { engine }) =>
    found(
      await engine.run('renderAsyncApi', keyOf(named)),
      `AsyncAPI document for ${named.name}, since it is on no channel`,
    ),
})
