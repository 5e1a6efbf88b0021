import { sourceOf } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { layoutFreeText } from '@/lib/formats/identity'
import { declarationsOf } from '@/lib/formats/protobuf/serialized'
import type { Catalog } from '@/lib/model/catalog'
import { isSame } from '@/lib/model/digest'
import { editOf } from '@/lib/model/edit'
import type { Schema } from '@/lib/model/kinds/schema'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { sha256 } from '@/lib/model/sha256'
import { lengthOf } from '../catalog/packed-contents'
import { resolveSubmission, type Submission } from './submission'
import { subjectVersions } from './subjects'

const knownForms = { plain: new WeakMap<SchemaVersion, string>(), normalised: new WeakMap<SchemaVersion, string>() }

/** Equal for all the ways in which clients write one schema. Generated Protobuf code has lost the text's comments. */
export function formOf(source: SchemaSource, normalize: boolean): string {
  const text = (source.format === 'protobuf' && declarationsOf(source, normalize)) || layoutFreeText(source)
  return sha256(text)
}

function formOfVersion(catalog: Catalog, { normalize }: Submission, held: SchemaVersion): string {
  const known = normalize ? knownForms.normalised : knownForms.plain
  let form = known.get(held)
  if (!form) known.set(held, (form = formOf(sourceOf(catalog, held), normalize)))
  return form
}

/** Whether all but the text agrees. A client need not repeat a version's metadata and rules. */
function agrees(held: SchemaVersion, sent: Submission): boolean {
  return (
    held.format === sent.format &&
    held.references.length === sent.references.length &&
    held.references.every(({ name, schema, version }) =>
      sent.references.some((other) => other.name === name && other.schema === schema && other.version === version),
    ) &&
    (!sent.metadata || isSame(held.metadata, sent.metadata)) &&
    (!sent.ruleSet || isSame(held.ruleSet, sent.ruleSet))
  )
}

/** Most clients send back the very text that was registered, which takes no parsing to find. */
export function findVerbatim(versions: readonly SchemaVersion[], sent: Submission): SchemaVersion | undefined {
  return versions.findLast(
    (held) => lengthOf(held) === sent.text.length && held.text === sent.text && agrees(held, sent),
  )
}

/** The number of the newest version that says what was sent. */
export function findEquivalent(
  { submission, withDeleted = false }: { submission: Submission; withDeleted?: boolean },
  { catalog }: { catalog: Catalog },
): number | undefined {
  const { content, source } = resolveSubmission(catalog, submission, withDeleted)
  const sent = { ...submission, ...content }
  const candidates = subjectVersions(catalog, sent.name, withDeleted).filter((held) => agrees(held, sent))
  const form = candidates.length > 0 && formOf(source, sent.normalize)
  return candidates.findLast((held) => formOfVersion(catalog, sent, held) === form)?.version
}

/** The position of the first of some proposed schemas that says what was sent, or -1. */
export function findProposed(
  { submission, schemas }: { submission: Submission; schemas: Schema[] },
  { catalog }: { catalog: Catalog },
): number {
  return schemas.findIndex((schema) => findEquivalent({ submission }, { catalog: catalog.apply([editOf(schema)]) }))
}
