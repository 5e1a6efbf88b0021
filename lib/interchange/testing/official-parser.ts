import { AvroSchemaParser } from '@asyncapi/avro-schema-parser'
import { DiagnosticSeverity, Parser } from '@asyncapi/parser'
import { withoutMarks } from '../exact-numbers'

const parser = new Parser({ schemaParsers: [AvroSchemaParser()] })

export async function parseAsyncApi(document: object) {
  const text = withoutMarks(JSON.stringify(document))
  // The parser would fetch such a reference.
  if (/"\$ref":"[^#]/.test(text)) throw new Error('The document refers to something outside itself.')
  const { document: parsed, diagnostics } = await parser.parse(text)
  const problems = diagnostics
    .filter(({ severity }) => severity <= DiagnosticSeverity.Warning)
    .map(({ code, message, path }) => `${code} at ${path.join('/')}: ${message}`)
  return { parsed, problems }
}
