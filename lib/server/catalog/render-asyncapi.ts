import type { ParserOptions } from '@asyncapi/parser/cjs/parser'
import { LRUCache } from 'lru-cache'
import { HINTS } from '@/lib/interchange/asyncapi/hints'
import { StandIns } from '@/lib/interchange/stand-ins'
import { mayBeRounded, withoutMarks } from '@/lib/interchange/exact-numbers'
import { digestOf } from '@/lib/model/digest'
import type { Finding } from '@/lib/model/finding'
import type { ResourceKey } from '@/lib/model/keys'
import type { TaskContext } from '../engine/tasks'
import { asyncApiOf, asyncApiText } from './write-export'

export interface RenderedAsyncApi {
  /** The parser's own serialisation, which the portal renders without loading the parser. */
  parsed?: string
  problems: string[]
  yaml?: string
  finding?: Finding
}

type Parsed = Pick<RenderedAsyncApi, 'parsed' | 'problems'>

const cache = new LRUCache<string, Parsed>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: ({ parsed = '' }) => parsed.length + 1,
})

let loading: Promise<(document: object) => Promise<Parsed>> | undefined

/**
 * The parser's two rules on a document's structure. Its linter keeps a compiled schema under the document's inventory,
 * and so compiles the specification anew for each, which is most of a parse. Here all documents share one key.
 */
async function structureRules(): Promise<ParserOptions['ruleset']> {
  const { documentStructure } = await import('@asyncapi/parser/cjs/ruleset/functions/documentStructure.js')
  const documentInventory = {} as never
  const rule = (resolved: boolean): object => ({
    severity: 'error',
    resolved,
    given: '$',
    then: {
      function: (value: unknown, _: null, context: Parameters<typeof documentStructure>[2]) =>
        documentStructure(value, { resolved }, { ...context, documentInventory }),
    },
  })
  const rules = { 'asyncapi-document-resolved': rule(true), 'asyncapi-document-unresolved': rule(false) }
  return { rules } as ParserOptions['ruleset']
}

async function loadParser(): Promise<(document: object) => Promise<Parsed>> {
  const [{ Parser, stringify }, { AvroSchemaParser }] = await Promise.all([
    import('@asyncapi/parser'),
    import('@asyncapi/avro-schema-parser'),
  ])
  // Left alone, the parser follows a $ref in a user's schema to this server's files and to any host.
  const resolvers = ['file', 'http', 'https'].map((schema) => ({
    schema,
    order: 0,
    read: () => Promise.reject(new Error('A reference outside the document is not followed.')),
  }))
  const parser = new Parser({
    schemaParsers: [AvroSchemaParser()],
    ruleset: await structureRules(),
    __unstable: { resolver: { resolvers } },
  })
  return async (document) => {
    // The renderer would list the hints, which are only for an import.
    const text = withoutMarks(JSON.stringify(document, (key, member: unknown) => (key === HINTS ? undefined : member)))
    // The parser and the renderer read numbers as doubles, but the renderer also shows a string in their place.
    const standIns = mayBeRounded(text) ? new StandIns([text]) : undefined
    const { document: model, diagnostics } = await parser.parse(standIns?.putInto(text) ?? text)
    const parsed = model && stringify(model)
    return {
      parsed: parsed && (standIns?.restoreAsStrings(parsed) ?? parsed),
      problems: diagnostics.filter(({ severity }) => severity === 0).map(({ message }) => message),
    }
  }
}

export async function renderAsyncApi(
  key: ResourceKey,
  { catalog }: TaskContext,
): Promise<RenderedAsyncApi | undefined> {
  const file = asyncApiOf(catalog, key)
  if (!file) return undefined
  const digest = digestOf(file.document)
  const parsed = cache.get(digest) ?? (await (await (loading ??= loadParser()))(file.document))
  cache.set(digest, parsed)
  return { ...parsed, finding: file.finding, yaml: file.finding ? undefined : asyncApiText(file) }
}
