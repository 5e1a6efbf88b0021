import type { Catalog } from '@/lib/model/catalog'
import { fromPointer } from '@/lib/model/json'
import type { Schema } from '@/lib/model/kinds/schema'
import type { SchemaBinding } from '@/lib/model/kinds/xregistry-origin'
import type { Draft } from './draft'
import { setAt } from './exact-json'
import { FORMAT_TERMS, SPELLINGS } from './vocabulary'
import { writeVersions } from './write-versions'

/** Gives a draft's schemas their texts, and removes those that the catalog no longer has. */
export class SchemaWriter {
  /** By pointer. */
  readonly schemas = new Map<string, Schema>()
  private readonly places = new Map<string, string>()

  constructor(
    private readonly catalog: Catalog,
    private readonly draft: Draft,
    bindings: readonly SchemaBinding[],
  ) {
    const { stored } = draft
    const removed = new Set<string>()
    for (const { name, at, versions } of bindings) {
      const [entry, schema] = [stored.schemas.get(at), catalog.get('Schema', name)]
      if (entry && !schema) removed.add(at)
      if (!entry || !schema) continue
      writeVersions(entry, versions, catalog.versionsOf(name))
      this.place(schema, at)
    }
    for (const message of stored.messages.values()) {
      if (stored.schemaHolderOf(message) !== message || !removed.has(stored.schemaOf(message)?.pointer ?? '')) continue
      for (const path of [...SPELLINGS.schema, ['dataschema'], ['dataschemaformat']])
        setAt(message.body, path, undefined)
    }
    for (const pointer of removed) if (!stored.messages.has(pointer)) draft.remove(pointer)
  }

  /** A twin goes under the id of the schema that it is a twin of, in a group for its format. */
  add(name: string | undefined, twinOf?: string): void {
    const schema = this.catalog.get('Schema', name)
    if (!schema || this.places.has(schema.name)) return
    const twinId = fromPointer(this.places.get(twinOf ?? '') ?? '')[3]
    const groupId = twinId ? `schemas.${FORMAT_TERMS[schema.format].suffix}` : 'schemas'
    const body = {}
    const pointer = this.draft.add(['schemagroups', groupId, 'schemas'], twinId ?? schema.name, body)
    writeVersions({ id: '', groupId, pointer, body, isInline: false }, [], this.catalog.versionsOf(schema.name))
    this.place(schema, pointer)
  }

  /** A schema that stood inside a message has gone with it, and gets an entry if it is still needed. */
  forget(pointer: string): void {
    this.places.delete(this.schemas.get(pointer)?.name ?? '')
    this.schemas.delete(pointer)
  }

  private place(schema: Schema, pointer: string): void {
    this.schemas.set(pointer, schema)
    this.places.set(schema.name, pointer)
  }
}
