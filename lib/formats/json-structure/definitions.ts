// The reusable types of a document, by their paths, with imported ones copied in.
import { isJsonObject, toPointer, type Json, type JsonObject } from '@/lib/model/json'
import type { SchemaPlace } from '../format'
import type { Compilation } from '../json-shapes/compilation'
import { parseJson, type JsonDocument } from '../json-text'

/** A document as it was imported: `prefix` is the namespace that its definitions went into. */
export interface Scope {
  document: JsonObject
  prefix: string
}

export interface Definition {
  node: JsonObject
  place: SchemaPlace
  scope: Scope
}

const MOST_IMPORTS = 1000
export const COMPOSITION = ['allOf', 'anyOf', 'oneOf', 'not', 'if']

export function isComposed(node: JsonObject): boolean {
  return COMPOSITION.some((keyword) => node[keyword] !== undefined)
}

/** A namespace may hold a type that is named "type". */
function isType(node: JsonObject): boolean {
  return isJsonObject(node.type) ? '$ref' in node.type : node.type !== undefined || isComposed(node)
}

export class Definitions {
  readonly byPath = new Map<string, Definition>()
  private readonly importing = new Set<string>()
  private imports = 0

  constructor(
    private readonly compilation: Compilation,
    private readonly references: Record<string, string>,
    private readonly documents: JsonDocument[],
  ) {}

  addDocument(scope: Scope, place: SchemaPlace): void {
    const { definitions } = scope.document
    const inner = { ...place, pointer: '/definitions' }
    if (definitions !== undefined) this.addNamespace(definitions, scope.prefix, inner, scope)
    this.addImports(scope.document, scope.prefix, place)
  }

  find(pointer: Json | undefined, scope: Scope): Definition | undefined {
    if (typeof pointer !== 'string' || !pointer.startsWith('#/definitions/')) return undefined
    return this.byPath.get(scope.prefix + pointer.slice('#/definitions'.length))
  }

  /** The first definition of a path stays, so local names shadow imported ones. */
  private add(path: string, definition: Definition): void {
    if (!this.byPath.has(path)) this.byPath.set(path, definition)
  }

  private addNamespace(namespace: Json, path: string, place: SchemaPlace, scope: Scope): void {
    if (!isJsonObject(namespace)) {
      return this.compilation.refuse(place, 'This must be an object: a type, or a namespace of types.')
    }
    for (const [name, node] of Object.entries(namespace)) {
      if (name.startsWith('$') || (name === 'description' && typeof node === 'string')) continue
      const step = toPointer([name])
      const inner = { ...place, pointer: place.pointer + step }
      if (isJsonObject(node) && isType(node)) this.add(path + step, { node, place: inner, scope })
      else this.addNamespace(node, path + step, inner, scope)
    }
    this.addImports(namespace, path, place)
  }

  private addImports(namespace: JsonObject, prefix: string, place: SchemaPlace): void {
    for (const keyword of ['$import', '$importdefs']) {
      const uri = namespace[keyword]
      if (uri === undefined) continue
      const found = this.load(uri, { ...place, pointer: `${place.pointer}/${keyword}` })
      if (!found) continue
      const { document, reference } = found
      const [scope, origin] = [
        { document, prefix },
        { pointer: '', reference },
      ]
      if (keyword === '$import' && document.type !== undefined) {
        this.add(prefix + toPointer([String(document.name)]), { node: document, place: origin, scope })
      }
      this.importing.add(reference)
      this.addDocument(scope, origin)
      this.importing.delete(reference)
    }
  }

  private load(uri: Json, place: SchemaPlace): { document: JsonObject; reference: string } | undefined {
    const { compilation, references } = this
    if (typeof uri !== 'string') return compilation.refuse(place, 'An import must be the URI of a document.')
    if (++this.imports > MOST_IMPORTS) return compilation.refuse(place, `There are more than ${MOST_IMPORTS} imports.`)
    const hasThatId = (name: string): boolean => {
      const { value } = parseJson(references[name] ?? '')
      return isJsonObject(value) && value.$id === uri
    }
    const reference = Object.hasOwn(references, uri) ? uri : Object.keys(references).find(hasThatId)
    if (reference === undefined) {
      return compilation.refuse(place, `The import "${uri}" leads nowhere.`, 'Add that document to the references.')
    }
    if (this.importing.has(reference)) return compilation.refuse(place, `"${uri}" imports itself.`)
    const parsed = parseJson(references[reference] ?? '')
    if (parsed.problem) {
      compilation.problems.push({ ...parsed.problem, reference })
      compilation.isUsable = false
      return undefined
    }
    if (!isJsonObject(parsed.value)) return compilation.refuse(place, `"${uri}" is not a JSON Structure document.`)
    this.documents.push(parsed)
    return { document: parsed.value, reference }
  }
}
