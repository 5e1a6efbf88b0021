import { detectFormat } from '@/lib/formats/detect'
import type { FilePlace, InputFile, ReadResource } from '@/lib/model/catalog-input'
import type { Finding } from '@/lib/model/finding'
import { fromPointer, isJsonObject, type Json, toPointer } from '@/lib/model/json'
import { keyOf } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { checkText } from '../classify'
import { resolvePath } from '../paths'
import type { SchemaText } from '../schema-files/import-resolver'
import { type DeclaredSchema, locateInSchema } from '../schema-files/read'
import { checkResource, type Flaw, invalidResource } from './check-resource'
import { withoutCredentials } from './credentials'
import { type EarlierVersion, resourceInFile, type SchemaInFile, type ServiceInFile } from './file-kinds'
import { readProperties } from './properties'
import type { YamlItem } from './yaml-documents'

/** The files that a document names, also when it does not fit its kind. */
export function pathsNamedBy(from: string, { value }: YamlItem): string[] {
  if (!isJsonObject(value)) return []
  const listed = (list: Json | undefined, key: string): (Json | undefined)[] =>
    Array.isArray(list) ? list.map((item) => (isJsonObject(item) ? item[key] : key === 'file' ? item : null)) : []
  return [value.file, ...listed(value.history, 'file'), ...listed(value.produces, 'configFile')]
    .filter((path) => typeof path === 'string')
    .map((path) => resolvePath(from, path))
}

/** All that a catalog file can name. */
export class GivenFiles {
  private readonly byPath: Map<string, InputFile>
  private readonly spellings: Map<string, string>

  constructor(files: readonly InputFile[]) {
    this.byPath = new Map(files.map((file) => [file.path, file]))
    this.spellings = new Map(files.map(({ path }) => [path.toLowerCase(), path]))
  }

  get(path: string): InputFile | undefined {
    return this.byPath.get(path)
  }

  /** A path that differs only in letter case. */
  namesakeOf(path: string): string | undefined {
    return this.spellings.get(path.toLowerCase())
  }
}

/** Reads one document of a catalog file, together with the files that it names. */
export class ResourceReader {
  readonly findings: Finding[] = []
  /** Set when the resource is a Schema. */
  schema?: DeclaredSchema

  constructor(
    private readonly path: string,
    private readonly item: YamlItem,
    private readonly files: GivenFiles,
  ) {}

  read(): ReadResource | undefined {
    const { value, findings } = checkResource(this.item, resourceInFile)
    for (const finding of findings) this.findings.push({ ...finding, file: this.path })
    if (!value) return undefined
    if (value.kind === 'Schema') return this.readSchema(value)
    if (value.kind === 'Service') return this.readService(value)
    return { key: keyOf(value), resource: value, locate: (pointer) => this.place(pointer) }
  }

  private place(pointer: string): FilePlace {
    return { file: this.path, ...this.item.locate(pointer) }
  }

  private refuse(flaw: Flaw): undefined {
    this.findings.push({ ...invalidResource(this.item, flaw), file: this.path })
    return undefined
  }

  private open(written: string, path: Flaw['path'], limit?: number): InputFile | undefined {
    const wanted = resolvePath(this.path, written)
    const file = this.files.get(wanted)
    if (!file) {
      const namesake = this.files.namesakeOf(wanted)
      const fix = namesake ? `Letter case matters: there is ${namesake}.` : 'Add it, or correct the path.'
      return this.refuse({ path, message: `${wanted} is not among the given files.`, fix })
    }
    const finding = checkText(file, limit)
    if (finding) this.findings.push(finding)
    return finding ? undefined : file
  }

  private readText(
    { file, text, format }: EarlierVersion,
    at: Flaw['path'],
    usual?: SchemaText['format'],
  ): SchemaText | undefined {
    if (file !== undefined && text !== undefined) {
      return this.refuse({ path: [...at, 'text'], part: 'key', message: 'A schema has a file or a text, not both.' })
    }
    const inline = text === undefined ? undefined : { path: this.path, text }
    if (file === undefined && !inline) return this.refuse({ path: at, message: 'A schema needs a file or a text.' })
    const content = file === undefined ? inline : this.open(file, [...at, 'file'], LIMITS.schemaLength)
    if (!content) return undefined
    const known = format ?? detectFormat(file ?? '', content.text) ?? usual
    if (known) return { ...content, format: known }
    const fix = 'Add format: avro, json-schema, protobuf or json-structure.'
    return this.refuse({
      path: [...at, inline ? 'text' : 'file'],
      message: 'The format of this schema is not clear.',
      fix,
    })
  }

  private readSchema({ file, history: written = [], ...schema }: SchemaInFile): ReadResource | undefined {
    const content = this.readText({ file, text: schema.text, format: schema.format }, [])
    const history: SchemaVersion[] = []
    const earlier: DeclaredSchema['earlier'] = []
    for (const [index, item] of written.entries()) {
      const entry = typeof item === 'string' ? { file: item } : item
      const next = (history.at(-1)?.version ?? 0) + 1
      const { file: _file, version: number = next, references, ...rest } = entry
      if (number < next)
        this.refuse({ path: ['history', index, 'version'], message: 'Versions go from oldest to newest.' })
      const old = this.readText(entry, ['history', index], content?.format)
      if (!old) continue
      const version = { ...rest, version: number, format: old.format, text: old.text, references: references ?? [] }
      history.push(version)
      if (!references && !schema.xregistry) earlier.push({ ...old, version })
    }
    if (!content || this.findings.length > 0) return undefined

    const resource = { ...schema, format: content.format, text: content.text }
    const locate: ReadResource['locate'] = (pointer, within) => {
      if (within === 'resource') return this.place(pointer === '/text' && file ? '/file' : pointer)
      return file ? locateInSchema(content, pointer) : this.placeInInlineText(content, pointer)
    }
    const read = { key: keyOf(resource), resource, locate, ...(history.length > 0 && { history }) }
    this.schema = { ...content, read, earlier, infersReferences: !schema.references && !schema.xregistry }
    return read
  }

  /** In a literal block, the schema's lines are the file's own, only indented. */
  private placeInInlineText(content: SchemaText, pointer: string): FilePlace {
    const start = this.place('/text')
    const { line = 1, column = 1 } = locateInSchema(content, pointer)
    const wanted = content.text.split('\n')[line - 1] ?? ''
    const inFile = (start.line ?? 1) + line
    const written = this.files.get(this.path)?.text.split(/\r?\n/)[inFile - 1]
    if (wanted === '' || !written?.endsWith(wanted)) return start
    return { file: this.path, line: inFile, column: column + written.length - wanted.length }
  }

  private readService(written: ServiceInFile): ReadResource | undefined {
    const places = new Map<string, FilePlace>()
    const produces = written.produces?.map(({ configFile, ...production }, index) => {
      const file = configFile === undefined ? undefined : this.open(configFile, ['produces', index, 'configFile'])
      if (!file) return production
      const settings = [...readProperties(file.text)].filter(([name]) => !Object.hasOwn(production.config ?? {}, name))
      const config = toPointer(['produces', index, 'config'])
      places.set(config, { file: file.path, line: 1, column: 1 })
      for (const name of Object.keys(production.config ?? {})) {
        places.set(config + toPointer([name]), this.place(config + toPointer([name])))
      }
      for (const [name, { line, column }] of settings)
        places.set(config + toPointer([name]), { file: file.path, line, column })
      const fromFile = Object.fromEntries(settings.map(([name, { value }]) => [name, value]))
      return { ...production, config: { ...fromFile, ...production.config } }
    })
    if (this.findings.length > 0) return undefined

    // A setting that is missing belongs in the file that holds the others.
    const locate = (pointer: string): FilePlace =>
      places.get(pointer) ?? places.get(toPointer(fromPointer(pointer).slice(0, 3))) ?? this.place(pointer)
    const { service, findings } = withoutCredentials({ ...written, ...(produces && { produces }) })
    for (const finding of findings) this.findings.push({ ...finding, ...locate(finding.pointer ?? '') })
    return { key: keyOf(service), resource: service, locate }
  }
}
