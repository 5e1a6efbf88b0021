import * as z from 'zod'
import type { JsonObject } from '@/lib/model/json'
import { resourceInFile } from './file-kinds'

const DEFINITION = '#/definitions/'

/** Describes one document of a catalog file: a resource, or a list of them. Draft 7 is what editors know best. */
export function catalogFileJsonSchema(): JsonObject {
  const options = { target: 'draft-7', io: 'input', override: dropUnicodePattern } as const
  const { $schema, definitions, oneOf } = z.toJSONSchema(resourceInFile, options) as JsonObject
  const kinds = resourceInFile.options.map(({ shape }) => shape.kind.value)
  const resource = { $ref: `${DEFINITION}Resource` }
  return {
    $schema: $schema as string,
    title: 'evseal catalog file',
    if: { type: 'array' },
    then: { type: 'array', items: resource },
    else: resource,
    definitions: {
      // With a branch for each kind, an editor reports on the kind that is written and not on all of them.
      Resource: {
        type: 'object',
        required: ['kind'],
        properties: { kind: { enum: kinds } },
        allOf: kinds.map((kind) => ({
          if: { required: ['kind'], properties: { kind: { const: kind } } },
          then: { $ref: `${DEFINITION}${kind}` },
        })),
      },
      ...Object.fromEntries(kinds.map((kind, index) => [kind, (oneOf as JsonObject[])[index] ?? {}])),
      ...(definitions as JsonObject | undefined),
    },
  }
}

/** Editors that compile patterns without the `u` flag would take `\p{Cc}` for a list of letters. */
function dropUnicodePattern({ jsonSchema }: { jsonSchema: { pattern?: string } }): void {
  if (jsonSchema.pattern?.includes('\\p{')) delete jsonSchema.pattern
}
