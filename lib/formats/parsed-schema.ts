import type { Finding, TextRange } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import type { Field, Format, ParseResult, PayloadProblem, SchemaPlace, SchemaSource } from './format'

/** A schema's text in its format. Nothing is worked out before it is asked for, and bad text never throws. */
export class ParsedSchema {
  private result?: ParseResult<unknown>
  private knownFields?: Field[]
  private knownFindings?: Finding[]
  private knownExample?: { value: Json | undefined }

  constructor(
    readonly format: Format,
    readonly source: SchemaSource,
  ) {}

  /** The format's own model. */
  get schema(): unknown {
    return this.parse().schema
  }

  /** Whether the text has a meaning. It may still have findings. */
  get usable(): boolean {
    return this.schema !== undefined
  }

  /** What is wrong with the text, under the rule `schema/valid`. */
  get findings(): Finding[] {
    return (this.knownFindings ??= this.locateProblems())
  }

  get description(): string | undefined {
    return this.usable ? this.format.describe(this.schema) : undefined
  }

  get tags(): string[] {
    return this.usable ? this.format.tags(this.schema) : []
  }

  get fields(): Field[] {
    return (this.knownFields ??= this.usable ? this.format.fields(this.schema) : [])
  }

  /** All callers get the same value, so none may change it. */
  example(): Json | undefined {
    return (this.knownExample ??= { value: this.usable ? this.format.example(this.schema) : undefined }).value
  }

  validate(payload: Json): PayloadProblem[] {
    if (this.usable) return this.format.validate(this.schema, payload)
    return [{ pointer: '', message: 'The schema is invalid, so no payload can be checked against it.' }]
  }

  locate(pointers: readonly string[]): (TextRange | undefined)[] {
    return pointers.length > 0 ? this.format.locate(this.source.text, pointers) : []
  }

  /** Names a place in a reference for a message, as in `money.proto, line 4`. */
  nameReferencePlace({ reference = '', pointer }: SchemaPlace, range?: TextRange): string {
    const { references = {} } = this.source
    const text = Object.hasOwn(references, reference) ? references[reference] : undefined
    const line = (range ?? (text === undefined ? undefined : this.format.locate(text, [pointer])[0]))?.line
    return line === undefined ? reference : `${reference}, line ${line}`
  }

  private parse(): ParseResult<unknown> {
    return (this.result ??= this.format.parse(this.source))
  }

  private locateProblems(): Finding[] {
    const { problems } = this.parse()
    const pointers = problems.map(({ pointer, reference }) => (reference === undefined ? pointer : ''))
    const needsRanges = problems.some(({ range, reference }) => !range || reference !== undefined)
    const ranges = needsRanges ? this.locate(pointers) : []
    return problems.map((problem, index) => {
      const { severity, message, fix, range, reference } = problem
      const isOwn = reference === undefined
      return {
        rule: 'schema/valid',
        severity,
        message: isOwn ? message : `In ${this.nameReferencePlace(problem, range)}: ${message}`,
        ...(fix && { fix }),
        pointer: pointers[index],
        ...((isOwn && range) || ranges[index]),
      }
    })
  }
}
