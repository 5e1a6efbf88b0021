import { sourceOf } from '@/lib/formats/catalog-schemas'
import { serialize } from '@/lib/formats/protobuf/serialized'
import { SCHEMA_TYPES } from '@/lib/model/schema-terms'
import { contextScope, splitSubject } from '@/lib/model/subjects'
import { RegistryError } from '@/lib/server/registry/errors'
import type { Holder } from '@/lib/server/registry/registry-index'
import { isLive } from '@/lib/server/registry/subjects'
import type { RegistryRequest } from './request'

export function textOf({ query, catalog }: RegistryRequest, { name, held }: Holder): string {
  if (held.format !== 'protobuf' || query.get('format')?.toLowerCase() !== 'serialized') return held.text
  try {
    return serialize(sourceOf(catalog, held))
  } catch (error) {
    throw new RegistryError(
      'invalidSchema',
      `Version ${held.version} of '${name}' has no descriptor. ${(error as Error).message}`,
    )
  }
}

/** A reference within the subject's own context is written without it. */
export function referencesOf({ query }: RegistryRequest, { name, held }: Holder): object[] | undefined {
  if (held.references.length === 0) return undefined
  const { context } = splitSubject(name)
  return held.references.map((reference) => {
    const target = splitSubject(reference.schema)
    const within = query.get('referenceFormat') === 'qualified' ? reference.schema : target.subject
    const subject = target.context === context ? within : contextScope(target.context) + target.subject
    return { name: reference.name, subject, version: reference.version }
  })
}

/** A schema as it is read by id. */
export function contentOf(request: RegistryRequest, holder: Holder): object {
  const { format, metadata, ruleSet, guid, publishedAt } = holder.held
  const { takesNewFields } = request
  return {
    guid: takesNewFields ? guid : undefined,
    schemaType: format === 'avro' && !takesNewFields ? undefined : SCHEMA_TYPES[format],
    references: referencesOf(request, holder),
    metadata,
    ruleSet,
    schema: textOf(request, holder),
    ts: takesNewFields ? publishedAt : undefined,
  }
}

export function rowOf(request: RegistryRequest, holder: Holder): object {
  const { name, held } = holder
  const deleted = request.takesNewFields ? !isLive(request.catalog, name, held.version) : undefined
  return { subject: name, version: held.version, id: held.id, ...contentOf(request, holder), deleted }
}
