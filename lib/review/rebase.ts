import { diff3Merge } from 'node-diff3'
import type { Catalog } from '@/lib/model/catalog'
import { canonicalJson, isSame } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import { isJsonObject, toPointer } from '@/lib/model/json'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { type Resource, resource as resourceShape } from '@/lib/model/resource'

export const RESOLUTIONS = ['proposed', 'published', 'both'] as const
export type Resolution = (typeof RESOLUTIONS)[number]

/** A place that the proposal and a later publication changed in different ways. Each side is text to show. */
export interface Conflict {
  id: string
  key: ResourceKey
  pointer: string
  base: string
  proposed: string
  published: string
  /** Lines and list entries can both be kept; a single value cannot. */
  canKeepBoth: boolean
}

interface Sides<Value> {
  base: Value
  proposed: Value
  published: Value
}

function shown(value: unknown): string {
  return value === undefined ? '' : typeof value === 'string' ? value : JSON.stringify(value, null, 2)
}

/** Merges one resource three ways: objects by key, lists by entry, and a schema's text by line. */
export function mergeResource(
  key: ResourceKey,
  resource: Sides<unknown>,
  resolutions: ReadonlyMap<string, Resolution>,
): { merged: unknown; conflicts: Conflict[] } {
  const conflicts: Conflict[] = []

  function resolve(path: PropertyKey[], sides: Sides<string>, hunk?: number): Resolution {
    const pointer = toPointer(path)
    const id = `${key}#${pointer}${hunk === undefined ? '' : `#${hunk}`}`
    conflicts.push({ id, key, pointer, ...sides, canKeepBoth: hunk !== undefined })
    return resolutions.get(id) ?? 'proposed'
  }

  function mergeRuns({ base, proposed, published }: Sides<string[]>, path: PropertyKey[]): string[] {
    return diff3Merge(proposed, base, published).flatMap(({ ok = [], conflict }, hunk) => {
      if (!conflict) return ok
      const { a, o, b } = conflict
      const choice = resolve(path, { base: o.join('\n'), proposed: a.join('\n'), published: b.join('\n') }, hunk)
      return { proposed: a, published: b, both: [...b, ...a] }[choice]
    })
  }

  function merge({ base, proposed, published }: Sides<unknown>, path: PropertyKey[]): unknown {
    if (isSame(base, published) || isSame(proposed, published)) return proposed
    if (isSame(base, proposed)) return published

    if (isJsonObject(proposed) && isJsonObject(published)) {
      const [old, mine, theirs] = [isJsonObject(base) ? base : {}, proposed, published].map(
        (side) => new Map(Object.entries(side)),
      )
      const members = [...new Set([...Object.keys(proposed), ...Object.keys(published)])].map((name) => {
        const sides = { base: old?.get(name), proposed: mine?.get(name), published: theirs?.get(name) }
        return [name, merge(sides, [...path, name])] as const
      })
      return Object.fromEntries(members.filter(([, value]) => value !== undefined))
    }
    if (Array.isArray(proposed) && Array.isArray(published)) {
      const entries = (list: unknown): string[] => (Array.isArray(list) ? list.map(canonicalJson) : [])
      const sides = { base: entries(base), proposed: entries(proposed), published: entries(published) }
      return mergeRuns(sides, path).map((entry): unknown => JSON.parse(entry))
    }
    if (toPointer(path) === '/text') {
      const lines = (text: unknown): string[] => shown(text).split('\n')
      return mergeRuns({ base: lines(base), proposed: lines(proposed), published: lines(published) }, path).join('\n')
    }
    const choice = resolve(path, { base: shown(base), proposed: shown(proposed), published: shown(published) })
    return choice === 'published' ? published : proposed
  }

  return { merged: merge(resource, []), conflicts }
}

function mergedOrProposed(sides: Sides<Resource>): Resource {
  const { proposed } = sides
  const { merged, conflicts } = mergeResource(keyOf(proposed), sides, new Map())
  // Part of one text beside part of another would be a schema that nobody wrote.
  const isTextContested = conflicts.some(({ pointer }) => pointer === '/text')
  return (!isTextContested && resourceShape.safeParse(merged).data) || proposed
}

/** Makes edits of earlier revisions on what is published now. Where both changed one setting, the edit's value stands. */
export function carryOver(
  catalog: Catalog,
  edits: readonly Edit[],
  baseOf: (key: ResourceKey) => Resource | null | undefined,
): Edit[] {
  return edits.map((edit) => {
    const [base, proposed, published] = [baseOf(edit.key), edit.resource, catalog.byKey(edit.key)]
    return base && proposed && published ? { ...edit, resource: mergedOrProposed({ base, proposed, published }) } : edit
  })
}
