// Each tool is a few use cases, run as the caller. None of those votes, waives or publishes.

import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import * as z from 'zod'
import { toYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import type { Catalog } from '@/lib/model/catalog'
import { isBlocking } from '@/lib/model/finding'
import { KINDS } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import { signOffLabel } from '@/lib/review/requirements'
import { Refusal } from '@/lib/server/refusal'
import type { UseCase } from '@/lib/server/use-case'
import { problemOf } from '../v1/problem'
import { ROUTES } from '../v1/routes'

export type Perform = <Case extends UseCase>(
  useCase: Case,
  input: z.input<Case['input']>,
) => Promise<z.output<Case['output']>>

export interface Session {
  perform: Perform
  catalog: Catalog
}

interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string
  input: Shape
  writes?: true
  run(input: z.output<z.ZodObject<Shape>>, session: Session): Promise<object>
}

function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool<Shape> {
  return tool
}

const schemaChange = z.object({
  name: z.string().describe('The schema, such as orders.v1-value.'),
  text: z.string().describe('Its whole new text.'),
  format: z.enum(FORMAT_NAMES).optional().describe('Needed only for a new schema.'),
  owner: z.string().optional().describe('The team, for a new schema.'),
})

/** Its owner, tags and level stay as they are published. */
function changed(catalog: Catalog, { name, text, format: stated, owner }: z.output<typeof schemaChange>): Schema {
  const published = catalog.get('Schema', name)
  const format = stated ?? published?.format
  if (!format) throw new Refusal('not-found', `There is no Schema named "${name}". For a new one, state its format.`)
  return { kind: 'Schema', name, owner, ...published, format, text }
}

async function detailsOf(kind: string, name: string, { perform }: Session): Promise<object> {
  const schemaOf = async (schema: string): Promise<object> => {
    const { versions, ...shown } = await perform(ROUTES['GET /schemas/:name'], { name: schema })
    return shown
  }
  if (kind === 'Schema') return schemaOf(name)
  if (kind === 'Channel') return perform(ROUTES['GET /channels/:name'], { name })
  if (kind === 'Service') return perform(ROUTES['GET /services/:name'], { name })
  if (kind !== 'Event') return {}
  const usage = await perform(ROUTES['GET /events/:name'], { name })
  return { ...usage, schema: usage.schema === undefined ? undefined : await schemaOf(usage.schema) }
}

const TOOLS: Record<string, Tool> = {
  search_catalog: defineTool({
    description: 'Find events, schemas, channels and services by name, description or field.',
    input: { query: ROUTES['GET /search'].input.shape.q, limit: z.int().min(1).max(100).default(10) },
    run: ({ query, limit }, { perform }) => perform(ROUTES['GET /search'], { q: query, limit }),
  }),

  read_contract: defineTool({
    description:
      "A resource as YAML, with its findings. An event also has its schema's fields, an example, and who sends and reads it.",
    input: { kind: z.enum(KINDS), name: z.string() },
    async run({ kind, name }, session) {
      const { yaml, findings, dependents } = await session.perform(ROUTES['GET /resources/:kind/:name'], { kind, name })
      return { yaml, findings, dependents, ...(await detailsOf(kind, name, session)) }
    },
  }),

  check_schema_change: defineTool({
    description:
      'Say what a new text of a schema would break, with a payload that shows it, and who would have to sign. It changes nothing.',
    input: schemaChange.shape,
    async run(change, { perform, catalog }) {
      const edits = [{ resource: changed(catalog, change) }]
      const { changes, findings, consumers, signOffs } = await perform(ROUTES['POST /checks'], { edits })
      return {
        isBlocked: findings.some(isBlocking),
        summary: changes.map(({ summary }) => summary),
        findings: findings.map(({ quickFixes, ...finding }) => finding),
        consumers,
        needs: signOffs.map(signOffLabel),
      }
    },
  }),

  open_proposal: defineTool({
    description: 'Open a proposal for people to review. Nothing changes until they approve and publish it.',
    writes: true,
    input: {
      title: z.string(),
      description: z.string().optional().describe('Why, in Markdown.'),
      schemas: z.array(schemaChange).default([]),
      yaml: z
        .string()
        .optional()
        .describe('Any other resources, whole, as read_contract shows them, with --- between.'),
    },
    async run({ schemas, yaml, ...details }, { perform, catalog }) {
      const files = schemas.map((change, index) => ({
        path: `schema-${index + 1}.yaml`,
        text: toYaml(changed(catalog, change)),
      }))
      if (yaml) files.push({ path: 'resources.yaml', text: yaml })
      const { counts } = await perform(ROUTES['POST /checks/files'], { files })
      if (counts.Waiver > 0) throw new Refusal('forbidden', 'A waiver is for a person to ask for, in the portal.')
      return perform(ROUTES['POST /proposals/files'], { ...details, files })
    },
  }),

  read_proposal: defineTool({
    description: 'Where a proposal stands, and what it still needs.',
    input: { id: z.int() },
    async run({ id }, { perform }) {
      const { title, status, requirements, assessment } = await perform(ROUTES['GET /proposals/:id'], { id })
      const checklist = requirements.map(({ label, met, missing }) => ({ label, met, missing }))
      return { title, status, checklist, findings: assessment.findings }
    },
  }),

  inspect_topic: defineTool({
    description:
      "A channel's Kafka topic as last sampled: its settings beside the contract, its size, and its consumers' lag.",
    input: { channel: z.string() },
    async run({ channel }, { perform }) {
      const { live } = await perform(ROUTES['GET /channels/:name/live'], { name: channel })
      if (!live) throw new Refusal('not-found', `The broker of ${channel} is not connected, so its state is unknown.`)
      return live
    },
  }),

  inspect_consumer_lag: defineTool({
    description:
      "A service's lag and dead-letter rate as last sampled. A figure that is unknown says why, and is not zero.",
    input: { service: z.string() },
    async run({ service }, { perform }) {
      const live = await perform(ROUTES['GET /services/:name/live'], { name: service })
      if (live.consumers.length > 0) return live
      throw new Refusal('not-found', `${service} has no consumer group on a connected broker, so its lag is unknown.`)
    },
  }),
}

function resultOf(value: object, isError = false): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], isError }
}

export function registerTools(server: McpServer, session: Session): void {
  for (const [name, { description, input, writes, run }] of Object.entries(TOOLS)) {
    const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false }
    server.registerTool(name, { description, inputSchema: input, annotations }, (given) =>
      run(given, session).then(resultOf, (error) => resultOf(problemOf(error).error, true)),
    )
  }
}
