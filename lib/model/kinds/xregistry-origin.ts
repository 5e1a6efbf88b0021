import * as z from 'zod'

export const xregistryOrigin = z
  .strictObject({ source: z.string() })
  .describe('The Source whose xRegistry manifest it came from.')

export const entryOrigin = z
  .strictObject({ message: z.string() })
  .describe("Which of a manifest's messages this is, where the channel has several for one event.")

const binding = z.strictObject({ name: z.string(), at: z.array(z.string()) })

const schemaBinding = z.strictObject({
  name: z.string(),
  at: z.string(),
  versions: z.array(z.tuple([z.string(), z.int()])).describe("The manifest's version ids with evseal's numbers."),
})
export type SchemaBinding = z.infer<typeof schemaBinding>

/** What is left of a manifest once the catalog has taken what it models, and which resource fills each gap. */
export const manifestOrigin = z
  .strictObject({
    file: z.string(),
    events: z.array(binding).describe("Each event's messages. The first one defines it."),
    channels: z.array(binding).describe("Each channel's endpoints."),
    schemas: z.array(schemaBinding),
    unbound: z.array(z.string()).optional().describe('Where the manifest does not say what the catalog does.'),
    // As text, it keeps its key order and its digits through any database.
    document: z.string().describe('The manifest as JSON, with a placeholder for each value that a resource holds.'),
  })
  .describe('The xRegistry manifest that it came from. An import writes this, and an export reads it.')
export type ManifestOrigin = z.infer<typeof manifestOrigin>
