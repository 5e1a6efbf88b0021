import * as z from 'zod'
import { referencedTexts } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { isSerialized, textOfSerialized } from '@/lib/formats/protobuf/serialized'
import type { Catalog } from '@/lib/model/catalog'
import { isTooDeep } from '@/lib/model/json'
import { schema } from '@/lib/model/kinds/schema'
import { LIMITS } from '@/lib/model/limits'
import { FORMAT_NAMES, type FormatName, SCHEMA_TYPES } from '@/lib/model/schema-terms'
import type { SchemaContent } from '@/lib/model/schema-version'
import { splitSubject } from '@/lib/model/subjects'
import { RegistryError } from './errors'
import { nameInContext, subjectVersions } from './subjects'

const shallow = z.unknown().refine((value) => !isTooDeep(value, LIMITS.nesting), 'It is nested too deeply.')
/** Clients write "not stated" as null, 0 or -1. */
const number = z.int32().nullish()

const body = z.object({
  schema: z.string('The schema is missing. Send its text as a string.'),
  schemaType: z.string().nullish(),
  references: z.array(z.object({ name: z.string().min(1), subject: z.string().min(1), version: number })).nullish(),
  metadata: shallow.pipe(schema.shape.metadata.nullable()).optional(),
  ruleSet: shallow.pipe(schema.shape.ruleSet.nullable()).optional(),
  id: number,
  version: number,
})

/** A schema as a client sends it to a subject. */
export interface Submission extends Omit<SchemaContent, 'draft' | 'references'> {
  name: string
  /** A version that is absent is the latest. */
  references: { name: string; schema: string; version?: number }[]
  id?: number
  version?: number
  normalize: boolean
}

const FORMATS_BY_TYPE = new Map<string, FormatName>(FORMAT_NAMES.map((format) => [SCHEMA_TYPES[format], format]))

function stated(value: number | null | undefined): number | undefined {
  return value && value > 0 ? value : undefined
}

/** Clients that have none send an empty object, or one of nulls. */
function statedMembers(members: Submission['metadata'] | null): Submission['metadata'] {
  const entries = Object.entries(members ?? {}).filter(([, value]) => value !== null)
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

export function readSubmission(name: string, sent: unknown, normalize: boolean): Submission {
  const { data, error } = body.safeParse(sent)
  if (error) {
    const flaws = error.issues.slice(0, 5).map(({ path, message }) => `${path.join('.') || 'The body'}: ${message}`)
    throw new RegistryError('invalidSchema', `Invalid schema. ${flaws.join('; ')}`)
  }
  const format = FORMATS_BY_TYPE.get(data.schemaType?.toUpperCase() || SCHEMA_TYPES.avro)
  if (!format) throw new RegistryError('invalidSchema', 'Invalid schemaType. Write AVRO, JSON or PROTOBUF.')
  if (data.schema.length > LIMITS.schemaLength)
    throw new RegistryError('tooLarge', `A schema may have ${LIMITS.schemaLength} characters at most.`)
  const { context } = splitSubject(name)
  return {
    name,
    format,
    text: data.schema,
    references: (data.references ?? []).map((reference) => ({
      name: reference.name,
      schema: nameInContext(reference.subject, context),
      version: stated(reference.version),
    })),
    metadata: statedMembers(data.metadata),
    ruleSet: statedMembers(data.ruleSet),
    id: stated(data.id),
    version: stated(data.version),
    normalize,
  }
}

/** With its references pinned, and a Protobuf descriptor written out as text. */
export function resolveSubmission(
  catalog: Catalog,
  submission: Submission,
  withDeleted = false,
): { content: SchemaContent; source: SchemaSource } {
  const { name, format, metadata, ruleSet } = submission
  const pinned = submission.references.map((reference) => {
    const { schema: subject, version } = reference
    const versions = subjectVersions(catalog, subject, withDeleted)
    const target = versions.findLast((held) => held.version === (version ?? held.version))
    if (target) return { ...reference, version: target.version }
    const message = `Invalid schema. "${reference.name}" refers to version ${version ?? 'latest'} of '${subject}', which is not registered.`
    throw new RegistryError('invalidSchema', message)
  })
  const references = Object.fromEntries(referencedTexts(catalog, { references: pinned }))
  let { text } = submission
  try {
    if (format === 'protobuf' && isSerialized(text)) text = textOfSerialized(text, references)
  } catch (error) {
    throw new RegistryError('invalidSchema', `Invalid Protobuf descriptor. ${(error as Error).message}`)
  }
  const published = catalog.get('Schema', name)
  const { draft, writers } = published?.format === format ? published : {}
  return {
    content: { format, text, draft, references: pinned, metadata, ruleSet },
    source: { format, text, draft, writers, references },
  }
}
