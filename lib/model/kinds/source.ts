import * as z from 'zod'
import { commonKeys } from './common'
import { hitList } from './hit-list'
import { manifestOrigin } from './xregistry-origin'

export const source = z.strictObject({
  kind: z.literal('Source'),
  ...commonKeys,
  xregistry: manifestOrigin.optional(),
  hitList: hitList.optional(),
})
export type Source = z.infer<typeof source>
