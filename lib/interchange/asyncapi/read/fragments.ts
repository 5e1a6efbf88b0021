import type { Finding } from '@/lib/model/finding'
import { isJsonObject, type Json } from '@/lib/model/json'
import { namesIn } from '../../schema-files/imports'
import type { Tree } from './part'
import { protobufImportPaths } from './payload'
import { fileOf, type OpenFile, referenceIn } from './references'

/** The other files that a file refers to, and each place where a Protobuf import of its may be. */
export function neighboursOf({ path, document }: Tree): string[] {
  const files = new Set<string | undefined>()
  const parts = new Set<Json | undefined>([{ schema: document }])
  // A set's iteration visits what is added during it, and what YAML aliases share only once.
  for (const part of parts) {
    const reference = referenceIn(part)
    if (reference !== undefined) files.add(fileOf(path, reference))
    for (const [key, member] of Object.entries(part ?? {}) as [string, Json][]) {
      if (typeof member === 'object') parts.add(member)
      if (typeof member !== 'string' || (key !== 'schema' && key !== 'payload')) continue
      const { imports } = namesIn('protobuf', member)
      for (const file of imports.flatMap((name) => protobufImportPaths(path, name))) files.add(file)
    }
  }
  return [...files].filter((file): file is string => file !== undefined && file !== path)
}

/** The given files that AsyncAPI documents refer to, however indirectly. Each is parsed once. */
export class Fragments {
  private readonly files: Map<string, Tree | Finding>
  private readonly referred = new Set<string>()

  constructor(
    private readonly documents: readonly Tree[],
    read: OpenFile,
  ) {
    this.files = new Map(documents.map((tree) => [tree.path, tree]))
    // A map's iteration visits what is added during it.
    for (const file of this.files.values()) {
      for (const path of 'rule' in file ? [] : neighboursOf(file)) {
        const found = this.files.get(path) ?? read(path)
        if (found) this.files.set(path, found)
        this.referred.add(path)
      }
    }
  }

  readonly open: OpenFile = (path) => this.files.get(path)

  has(path: string): boolean {
    return this.referred.has(path)
  }

  /** The documents, less those that only lend components to others. */
  get applications(): Tree[] {
    const hasChannels = ({ document }: Tree): boolean =>
      isJsonObject(document) && Object.keys(document.channels ?? document.operations ?? {}).length > 0
    return this.documents.filter((tree) => hasChannels(tree) || !this.has(tree.path))
  }

  get findings(): Finding[] {
    return [...this.files.values()].filter((file) => 'rule' in file)
  }
}
