import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Source } from '@/lib/model/kinds/source'
import type { ResourceOf } from '@/lib/model/resource'
import { belongsToSource } from '@/lib/sources/membership'
import { membersOf, StructureDocument, type StructureNode } from '@/lib/sources/structure-document'
import { at, type Place } from '../rule'
import type { Scope } from './scope'

export interface ScopedStructure {
  schema: Schema
  document: StructureDocument
  nodes: StructureNode[]
  properties: [name: string, StructureNode][]
}

export interface ScopedRow {
  source: Source
  row: HitListRow
  place(...path: (string | number)[]): Place
}

export function ofSources<K extends 'Event' | 'Channel' | 'Schema'>(scope: Scope, kind: K): ResourceOf<K>[] {
  return scope.all(kind).filter((resource) => belongsToSource(scope.catalog, resource))
}

const structures = new WeakMap<Scope, ScopedStructure[]>()

/** The JSON Structure schemas that belong to a source, parsed once for all the rules. */
export function structuresOf(scope: Scope): ScopedStructure[] {
  const known =
    structures.get(scope) ??
    ofSources(scope, 'Schema').flatMap((schema) => {
      const document = StructureDocument.of(schema)
      const nodes = document?.nodes() ?? []
      return document
        ? { schema, document, nodes, properties: nodes.flatMap((node) => membersOf(node, 'properties')) }
        : []
    })
  structures.set(scope, known)
  return known
}

export function rowsOf(scope: Scope): ScopedRow[] {
  return scope.all('Source').flatMap((source) =>
    (source.hitList?.rows ?? []).map((row, index): ScopedRow => ({
      source,
      row,
      place: (...path) => at(source, 'hitList', 'rows', index, ...path),
    })),
  )
}
