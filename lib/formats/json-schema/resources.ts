// Finds what a `$ref` points to: by pointer, `$anchor` or `$id`, in the document or among its references.
import { fromPointer, isJsonObject, percentDecoded, toPointer, type Json, type JsonObject } from '@/lib/model/json'
import type { SchemaPlace, SchemaProblem } from '../format'
import { parseJson, type JsonDocument } from '../json-text'
import { Draft, draftNamed } from './drafts'

/** A document, or a subschema with an `$id` of its own. References inside it are relative to it. */
export interface Resource {
  node: Json
  place: SchemaPlace
  uri: string
  draft: number
}

export interface Target {
  node: Json
  place: SchemaPlace
  resource: Resource
}

/** Gives relative references something to be relative to. Nothing is ever fetched. */
const DEFAULT_URI = 'evseal://schema/1/2/3/4/5/6/7/8/'
const DATA_KEYWORDS = new Set(['enum', 'const', 'default', 'examples', 'example'])
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'definitions', '$defs', 'dependentSchemas'])

function absolute(uri: string, base: string): string {
  return (URL.canParse(uri, base) ? new URL(uri, base).href : uri).split('#')[0] ?? ''
}

function idOf(node: JsonObject, draft: number): string | undefined {
  const id = draft === 4 ? (node.id ?? node.$id) : node.$id
  return typeof id === 'string' ? id : undefined
}

/** The resource that a subschema's own references are relative to. */
export function enter(outer: Resource, node: Json, place: () => SchemaPlace): Resource {
  if (node === outer.node || !isJsonObject(node)) return outer
  const id = idOf(node, outer.draft)
  if (!id || id.startsWith('#') || (outer.draft <= 7 && node.$ref !== undefined)) return outer
  const draft = draftNamed(node.$schema)
  return { node, place: place(), uri: absolute(id, outer.uri), draft: draft ? Draft[draft] : outer.draft }
}

export class Resources {
  readonly root: Resource
  readonly documents: [JsonDocument, ...JsonDocument[]]
  /** How many resources declare each dynamic anchor. `$recursiveAnchor` is the one with no name. */
  readonly dynamicAnchors = new Map<string, number>()
  private readonly byUri = new Map<string, Target>()
  private readonly loaded = new Map<string, Resource | SchemaProblem>()
  private isIndexed = false

  constructor(
    document: JsonDocument,
    private readonly references: Record<string, string>,
    defaultDraft: number,
  ) {
    this.documents = [document]
    this.root = this.resourceOf(document.value, { pointer: '' }, DEFAULT_URI, defaultDraft)
  }

  /** Gives a problem when the reference leads into a document that is not JSON. */
  resolve(ref: string, from: Resource): Target | SchemaProblem | undefined {
    const hash = ref.includes('#') ? ref.indexOf('#') : ref.length
    const [address, fragment] = [ref.slice(0, hash), percentDecoded(ref.slice(hash + 1))]
    const resource = address === '' ? from : this.find(address, from)
    if (!resource || 'severity' in resource) return resource
    return fragment === '' || fragment.startsWith('/') ? follow(resource, fragment) : this.anchor(resource, fragment)
  }

  anchor(resource: Resource, name: string): Target | undefined {
    this.indexRoot()
    return this.byUri.get(`${resource.uri}#${name}`)
  }

  indexRoot(): void {
    if (!this.isIndexed) this.index(this.root.node, this.root, [])
    this.isIndexed = true
  }

  private find(address: string, from: Resource): Resource | SchemaProblem | undefined {
    this.indexRoot()
    const uri = absolute(address, from.uri)
    const known = (): Resource | undefined => this.byUri.get(uri)?.resource
    if (known()) return known()
    const names = Object.keys(this.references)
    const name =
      names.find((candidate) => absolute(candidate, this.root.uri) === uri) ??
      names.find((candidate) => absolute(candidate, from.uri) === uri)
    if (name !== undefined) return this.load(name, uri)
    for (const candidate of names) this.load(candidate, absolute(candidate, this.root.uri))
    return known()
  }

  private load(name: string, uri: string): Resource | SchemaProblem {
    let resource = this.loaded.get(name)
    if (resource) return resource
    const parsed = parseJson(this.references[name] ?? '')
    if (parsed.problem) resource = { ...parsed.problem, reference: name }
    else {
      this.documents.push(parsed)
      resource = this.resourceOf(parsed.value, { pointer: '', reference: name }, uri, this.root.draft)
      this.index(parsed.value, resource, [])
    }
    this.loaded.set(name, resource)
    return resource
  }

  private resourceOf(node: Json, place: SchemaPlace, uri: string, defaultDraft: number): Resource {
    const named = isJsonObject(node) ? draftNamed(node.$schema) : undefined
    const draft = named ? Draft[named] : defaultDraft
    const id = isJsonObject(node) ? idOf(node, draft) : undefined
    return { node, place, draft, uri: id ? absolute(id, uri) : uri }
  }

  private index(node: Json, outer: Resource, path: string[], isMap = false): void {
    if (typeof node !== 'object' || node === null) return
    const place = (): SchemaPlace => ({ ...outer.place, pointer: toPointer(path) })
    const resource = isMap ? outer : enter(outer, node, place)
    if (isJsonObject(node) && !isMap) {
      const register = (uri: string): void => {
        if (!this.byUri.has(uri)) this.byUri.set(uri, { node, place: place(), resource })
      }
      if (node === resource.node) register(resource.uri)
      for (const anchor of [node.$anchor, node.$dynamicAnchor, idOf(node, resource.draft)?.split('#')[1]]) {
        if (typeof anchor === 'string') register(`${resource.uri}#${anchor}`)
      }
      const dynamic = node.$recursiveAnchor === true ? '' : node.$dynamicAnchor
      if (typeof dynamic === 'string') this.dynamicAnchors.set(dynamic, (this.dynamicAnchors.get(dynamic) ?? 0) + 1)
    }
    for (const [key, member] of Object.entries(node)) {
      if (typeof member !== 'object' || (!isMap && DATA_KEYWORDS.has(key))) continue
      path.push(key)
      this.index(member, resource, path, !isMap && SCHEMA_MAPS.has(key))
      path.pop()
    }
  }
}

function follow(start: Resource, pointer: string): Target | undefined {
  const steps = fromPointer(pointer)
  const placeAt = (depth: number): SchemaPlace => ({
    ...start.place,
    pointer: start.place.pointer + toPointer(steps.slice(0, depth)),
  })
  let { node } = start
  let resource = start
  for (const [index, step] of steps.entries()) {
    if (typeof node !== 'object' || node === null || !Object.hasOwn(node, step)) return undefined
    node = (node as JsonObject)[step] ?? null
    resource = enter(resource, node, () => placeAt(index + 1))
  }
  return { node, place: { ...start.place, pointer: start.place.pointer + pointer }, resource }
}
