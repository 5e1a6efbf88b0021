import { parseJson } from '@/lib/formats/json-text'
import { fromPointer, isJsonObject, type Json, type JsonObject, toPointer } from '@/lib/model/json'
import type { Schema } from '@/lib/model/kinds/schema'

export interface StructureNode {
  node: JsonObject
  pointer: string
}

const HOLD_MAPS = ['properties', 'choices', 'patternProperties']
const HOLD_SCHEMAS = ['items', 'values', 'additionalProperties', 'allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else']

function childOf({ node, pointer }: StructureNode, key: string): StructureNode[] {
  const value = Object.hasOwn(node, key) ? node[key] : undefined
  const at = pointer + toPointer([key])
  if (isJsonObject(value)) return [{ node: value, pointer: at }]
  return Array.isArray(value)
    ? value.flatMap((item, index) => (isJsonObject(item) ? { node: item, pointer: `${at}/${index}` } : []))
    : []
}

export function membersOf(holder: StructureNode, key: string): [name: string, StructureNode][] {
  return childOf(holder, key).flatMap((map) =>
    Object.keys(map.node).flatMap((name) =>
      childOf(map, name).map((member): [string, StructureNode] => [name, member]),
    ),
  )
}

export function textIn({ node }: StructureNode, key: string): string | undefined {
  const value = node[key]
  return typeof value === 'string' && value.trim() !== '' ? value : undefined
}

export function isNullable(type: Json | undefined): boolean {
  return [type].flat().includes('null')
}

/** A JSON Structure schema as its author wrote it. The rules about its style need that, and not what it compiles to. */
export class StructureDocument {
  readonly top: StructureNode

  private constructor(document: JsonObject) {
    this.top = { node: document, pointer: '' }
  }

  static of(schema: Pick<Schema, 'format' | 'text'> | undefined): StructureDocument | undefined {
    const document = schema?.format === 'json-structure' ? parseJson(schema.text).value : undefined
    return isJsonObject(document) ? new StructureDocument(document) : undefined
  }

  get root(): StructureNode {
    return this.resolve(this.top.node.$root) ?? this.top
  }

  /** Every schema in the document, used or not, once for each place. */
  nodes(): StructureNode[] {
    const found = [this.top]
    const namespaces = childOf(this.top, 'definitions')
    for (const namespace of namespaces) {
      for (const member of Object.keys(namespace.node).flatMap((name) => childOf(namespace, name))) {
        ;('type' in member.node || 'properties' in member.node ? found : namespaces).push(member)
      }
    }
    for (const holder of found) {
      for (const key of HOLD_MAPS) for (const [, member] of membersOf(holder, key)) found.push(member)
      for (const key of HOLD_SCHEMAS) found.push(...childOf(holder, key))
      found.push(...childOf(holder, 'type').filter(({ node }) => !('$ref' in node)))
    }
    return found
  }

  /** Its own, and those that it inherits. */
  propertiesOf(object: StructureNode): Map<string, StructureNode> {
    const lineage = new Map([[object.pointer, object]])
    for (const { node } of lineage.values()) {
      for (const base of [node.$extends].flat().flatMap((reference) => this.resolve(reference) ?? []))
        lineage.set(base.pointer, base)
    }
    return new Map([...lineage.values()].reverse().flatMap((ancestor) => membersOf(ancestor, 'properties')))
  }

  /** A node, and all that it leads to through references, unions, list items and map values. */
  behind(start: StructureNode): StructureNode[] {
    const reached = new Map([[start.pointer, start]])
    for (const holder of reached.values()) {
      const next = ['type', 'items', 'values'].flatMap((key) => childOf(holder, key))
      for (const node of [...next, this.resolve(holder.node.$ref)]) if (node) reached.set(node.pointer, node)
    }
    return [...reached.values()]
  }

  /** The object that a node leads to, where there is exactly one. */
  objectBehind(start: StructureNode): StructureNode | undefined {
    const objects = this.behind(start).filter(({ node }) => node.type === 'object')
    return objects.length === 1 ? objects[0] : undefined
  }

  resolve(reference: Json | undefined): StructureNode | undefined {
    if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined
    return fromPointer(reference).reduce<StructureNode | undefined>(
      (holder, key) => holder && childOf(holder, key)[0],
      this.top,
    )
  }
}
