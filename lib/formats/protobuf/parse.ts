import { LIMITS } from '@/lib/model/limits'
import type { ParseResult, SchemaSource } from '../format'
import { checkFile } from './check'
import { FileProblems } from './file-problems'
import { Linker } from './link'
import { readFile } from './syntax'
import { ProtoSyntaxError } from './tokens'
import type { Import, Message, ProtoFile, ProtoSchema } from './types'
import { wellKnownText } from './well-known'

/** Read once and shared, so that a well-known type is the same object in every schema. */
const wellKnownFiles = new Map<string, ProtoFile>()

function wellKnownFile(path: string): ProtoFile | undefined {
  const text = wellKnownFiles.has(path) ? undefined : wellKnownText(path)
  const file = text === undefined ? undefined : new Loader({}).compile(text, path)
  if (file) wellKnownFiles.set(path, Object.assign(file, { isWellKnown: true }))
  return wellKnownFiles.get(path)
}

class Loader {
  readonly problems = new FileProblems()
  private readonly linker = new Linker(this.problems)
  /** Each import path with its file and those that it passes on by `import public`. Empty if it is broken. */
  private readonly exported = new Map<string, ProtoFile[]>()
  private readonly loading = new Set<string | undefined>()
  private readonly files: ProtoFile[] = []
  private readonly missing: [ProtoFile, Import][] = []

  constructor(private readonly references: Record<string, string>) {}

  compile(text: string, reference?: string): ProtoFile | undefined {
    const [file] = this.load(text, reference)
    const { problems, linker } = this
    // A missing import is the likely cause of an unknown type, so it is listed first.
    const later = problems.all.list.splice(0)
    for (const [importer, at] of this.missing) problems.missingImport(importer, at, at.path, linker.hasUnknownType)
    problems.all.list.push(...later)
    // Only now does each message have all of its extensions.
    for (const loaded of this.files) checkFile(loaded, problems)
    return problems.all.isFatal ? undefined : file
  }

  private load(text: string, reference: string | undefined): ProtoFile[] {
    const file = readFile(text, reference)
    if (file instanceof ProtoSyntaxError) {
      this.problems.fatal({ text, reference }, file, file.message)
      return []
    }
    const visible = new Set([file])
    const exported = new Set([file])
    this.loading.add(reference)
    for (const at of file.imports) {
      const files = this.import(file, at)
      at.file = files[0]
      for (const imported of files) {
        visible.add(imported)
        if (at.modifier === 'public') exported.add(imported)
      }
    }
    this.loading.delete(reference)
    this.linker.declare(file)
    this.linker.link(file, visible)
    this.files.push(file)
    return [...exported]
  }

  private import(importer: ProtoFile, at: Import): ProtoFile[] {
    const { path } = at
    let files = this.exported.get(path)
    if (files) return files
    if (this.loading.has(path) || this.loading.size > LIMITS.nesting) {
      const fault = this.loading.has(path) ? 'in a circle' : `more than ${LIMITS.nesting} files deep`
      this.problems.fatal(importer, at, `Importing "${path}" leads ${fault}.`)
      return []
    }
    const isSupplied = Object.hasOwn(this.references, path)
    const wellKnown = isSupplied && !path.startsWith('google/protobuf/') ? undefined : wellKnownFile(path)
    if (wellKnown) this.linker.declare(wellKnown)
    else if (!isSupplied) this.missing.push([importer, at])
    files = wellKnown ? [wellKnown] : isSupplied ? this.load(this.references[path] ?? '', path) : []
    this.exported.set(path, files)
    return files
  }
}

function outermost(message: Message): Message {
  return message.parent.kind === 'file' ? message : outermost(message.parent)
}

function payloadsOf({ messages, definitions }: ProtoFile): Message[] {
  if (messages.length < 2) return messages
  const held = new Set<Message>()
  for (const holder of definitions) {
    if (holder.kind !== 'message') continue
    for (const { type } of holder.fields) if (type.kind === 'message' && type !== outermost(holder)) held.add(type)
  }
  const free = messages.filter((message) => !held.has(message))
  return free.length > 0 ? free : messages.slice(0, 1)
}

export function parseProtobuf({ text, references = {} }: SchemaSource): ParseResult<ProtoSchema> {
  const loader = new Loader(references)
  const file = loader.compile(text)
  return { schema: file && { file, payloads: payloadsOf(file) }, problems: loader.problems.all.list }
}
