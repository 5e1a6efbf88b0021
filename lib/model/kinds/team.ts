import * as z from 'zod'
import { commonKeys, name } from './common'

export const team = z.strictObject({
  kind: z.literal('Team'),
  ...commonKeys,
  members: z.array(z.email().toLowerCase()).optional().describe('Users, by email. Left out, membership is untouched.'),
  groups: z.array(z.string()).optional().describe('Identity-provider groups whose users are members.'),
  notify: z
    .strictObject({
      email: z.email().optional(),
      webhook: name.optional().describe('A webhook that an admin has configured.'),
    })
    .optional(),
})
export type Team = z.infer<typeof team>
