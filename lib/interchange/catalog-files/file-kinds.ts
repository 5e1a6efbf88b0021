import * as z from 'zod'
import { count } from '@/lib/model/kinds/common'
import { schema, schemaReference } from '@/lib/model/kinds/schema'
import { service } from '@/lib/model/kinds/service'
import { resource } from '@/lib/model/resource'

const path = z.string().min(1)

const content = {
  file: path.optional().describe('The schema file, relative to this file.'),
  text: schema.shape.text.optional().describe('The schema itself, in place of a file.'),
  format: schema.shape.format.optional().describe('The default follows from the file name and the text.'),
}

const earlierVersion = z.strictObject({
  version: count.optional().describe('The default is one more than the version before it.'),
  ...content,
  draft: schema.shape.draft,
  metadata: schema.shape.metadata,
  ruleSet: schema.shape.ruleSet,
  references: z.array(schemaReference.required()).optional(),
  supersededAt: z.iso.datetime({ offset: true }).optional().describe('When the next version took its place.'),
})
export type EarlierVersion = z.infer<typeof earlierVersion>

const schemaInFile = schema.extend({
  ...content,
  history: z
    .array(z.union([path, earlierVersion]))
    .optional()
    .describe('Earlier versions, oldest first. They count only where the name has no history yet.'),
})
export type SchemaInFile = z.infer<typeof schemaInFile>

const productionInFile = service.shape.produces.unwrap().element.extend({
  configFile: path.optional().describe('A Java .properties file, relative to this file. `config` wins over it.'),
})

const serviceInFile = service.extend({ produces: z.array(productionInFile).optional() })
export type ServiceInFile = z.infer<typeof serviceInFile>

type SameInFile = Exclude<(typeof resource.options)[number], typeof schema | typeof service>

/** A resource as a file writes it: schemas and producer settings may stand in files of their own. */
export const resourceInFile = z.discriminatedUnion('kind', [
  schemaInFile,
  serviceInFile,
  ...resource.options.filter((kind): kind is SameInFile => kind !== schema && kind !== service),
])
