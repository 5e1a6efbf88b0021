import * as z from 'zod'
import { LEVELS, MODES } from '../schema-terms'
import { commonKeys, count, name } from './common'

export const registryConfig = z.strictObject({
  kind: z.literal('RegistryConfig'),
  ...commonKeys,
  name: name.describe('A subject, ":.context:" for all in a context, or ":.:" for the whole registry.'),
  compatibility: z.enum(LEVELS).optional().describe('For schemas that state none.'),
  normalize: z.boolean().optional().describe('Whether the registry ignores insignificant ordering.'),
  alias: name.optional().describe('The subject that this name stands for.'),
  mode: z.enum(MODES).optional().describe('What the registry API may write. The default is READWRITE.'),
  deletedVersions: z.array(count).optional().describe('They are not listed, but can still be read by id.'),
  purgedVersions: z.array(count).optional().describe('The registry serves them in no way.'),
})
export type RegistryConfig = z.infer<typeof registryConfig>
