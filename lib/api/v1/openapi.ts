import * as z from 'zod'
import { oneOf } from '@/lib/model/prose'
import { rolesWith } from '@/lib/model/roles'
import type { UseCase } from '@/lib/server/use-case'
import { version } from '../../../package.json'
import { API_ROOT, BACKUP_PATH, SECRET_HEADER, splitRoute } from './protocol'
import { ROUTES } from './routes'

type JsonSchema = z.core.JSONSchema.JSONSchema

const problem = z.object({
  error: z.object({ code: z.string(), message: z.string(), findings: z.array(z.unknown()).optional() }),
})

function content(schema: JsonSchema): object {
  return { content: { 'application/json': { schema } } }
}

const REFUSAL = {
  description: 'A refusal, which says what is wrong or missing.',
  ...content({ $ref: '#/components/schemas/Problem' }),
}
const BACKUP = { 'application/gzip': {} }

const BACKUP_OPERATIONS = {
  get: {
    operationId: 'getBackup',
    summary: 'A backup of everything but the secret',
    description: 'Roles: admin, with a token.',
    responses: { 200: { description: 'Done.', content: BACKUP }, default: REFUSAL },
  },
  put: {
    operationId: 'putBackup',
    summary: 'Restore a backup into an instance that has no catalog yet',
    description: 'Roles: admin, with a token.',
    parameters: [
      {
        name: SECRET_HEADER,
        in: 'header',
        description: "The backup's secret in base64url, where it is not this instance's.",
        schema: { type: 'string' },
      },
    ],
    requestBody: { content: BACKUP },
    responses: { 200: { description: 'Done.' }, default: REFUSAL },
  },
}

/** Derived from the use cases' own zod schemas. */
export function openApiDocument(): object {
  const schemas: Record<string, unknown> = {}

  // Each conversion has its own definitions. They move to the components, under names that cannot clash.
  function convert(type: z.ZodType, io: 'input' | 'output', owner: string): JsonSchema {
    const nameOf = (id: string): string => (id.startsWith('__') ? `${owner}${io}${id}` : id)
    const text = JSON.stringify(z.toJSONSchema(type, { io, unrepresentable: 'any' }))
    const moved = text.replace(/"#\/\$defs\/([^"]+)"/g, (_, id: string) => `"#/components/schemas/${nameOf(id)}"`)
    const { $schema, $defs = {}, ...schema } = JSON.parse(moved) as JsonSchema
    for (const [id, definition] of Object.entries($defs)) schemas[nameOf(id)] = definition
    return schema
  }

  const paths: Record<string, Record<string, object>> = { [API_ROOT + BACKUP_PATH]: BACKUP_OPERATIONS }
  for (const [route, { summary, permission, input, output }] of Object.entries<UseCase>(ROUTES)) {
    const { method, path, parameters, hasBody } = splitRoute(route)
    const operationId = route
      .toLowerCase()
      .replace(/\W+(\w)/g, (colon, first: string) => (colon.includes(':') ? 'By' : '') + first.toUpperCase())
    const { properties = {}, required = [] } = convert(input, 'input', operationId)
    const inBody = (name: string): boolean => hasBody && !parameters.includes(name)
    const body = {
      type: 'object',
      properties: Object.fromEntries(Object.entries(properties).filter(([name]) => inBody(name))),
      required: required.filter(inBody),
    } as const

    ;(paths[API_ROOT + path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = {
      operationId,
      summary,
      description: permission === 'invited' ? undefined : `Roles: ${oneOf(rolesWith(permission))}.`,
      parameters: Object.entries(properties)
        .filter(([name]) => !inBody(name))
        .map(([name, schema]) => ({
          name,
          schema,
          in: parameters.includes(name) ? 'path' : 'query',
          required: required.includes(name),
        })),
      requestBody: hasBody ? content(body) : undefined,
      responses: {
        200: { description: 'Done.', ...content(convert(output, 'output', operationId)) },
        default: REFUSAL,
      },
    }
  }

  return {
    openapi: '3.1.0',
    info: { title: 'evseal', version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { ...schemas, Problem: convert(problem, 'output', '') },
    },
  }
}
