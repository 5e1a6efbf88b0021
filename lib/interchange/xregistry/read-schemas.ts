import { canonicalJson } from '@/lib/model/digest'
import type { Schema } from '@/lib/model/kinds/schema'
import type { SchemaBinding } from '@/lib/model/kinds/xregistry-origin'
import { LIMITS } from '@/lib/model/limits'
import { appendTo } from '@/lib/model/list-map'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { asText, parseExact, valueAt } from './exact-json'
import type { Manifest, ManifestFlaw, SchemaEntry } from './manifest'
import type { Namer } from './namer'
import { contentOf, defaultVersionId, type VersionContent, type VersionEntry, versionsOf } from './schema-versions'
import { draftNamed, FORMAT_TERMS, HELD, HELD_AS_STRING } from './vocabulary'

interface Version extends VersionContent {
  entry: VersionEntry
}

interface Loadable {
  entry: SchemaEntry
  current: Version
  earlier: Version[]
}

export interface ImportedSchema extends Loadable {
  resource: Schema
  history: SchemaVersion[]
  binding: SchemaBinding
  /** The same payload in other formats. */
  twins: ImportedSchema[]
}

function whyNotLoadable({ id }: SchemaEntry, version: VersionEntry, content?: VersionContent): ManifestFlaw {
  const flaw = (rule: ManifestFlaw['rule'], cause: string): ManifestFlaw => ({
    rule,
    pointer: version.pointer,
    message: `The schema ${id} ${cause}. It is kept for export, but is not in the catalog.`,
  })
  const { body, attribute, formatLabel } = version
  if (content) return flaw('xregistry/unsupported-schema', `is longer than ${LIMITS.schemaLength} characters`)
  if (body.schemaurl ?? body.schemauri)
    return flaw('xregistry/external-schema', 'is only a link, which is never followed')
  if (body.schemabase64) return flaw('xregistry/unsupported-schema', 'is written in base64')
  if ((body[attribute] ?? null) === null) return flaw('xregistry/malformed', 'has no content')
  const format = asText(formatLabel)
  return flaw(
    'xregistry/unsupported-schema',
    format ? `is in ${format}, which evseal does not read` : 'names no format',
  )
}

function loadableSchemas({ schemas, flaws }: Manifest): Loadable[] {
  return [...schemas.values()].flatMap((entry) => {
    const versions = versionsOf(entry)
    const wanted = defaultVersionId(entry)
    const chosen = versions.findIndex(({ id }) => id === wanted)
    if (wanted !== undefined && chosen < 0 && versions[0]?.id !== '') {
      const message = `The schema ${entry.id} has no version "${wanted}", so its newest is the default.`
      flaws.push({ rule: 'xregistry/dangling-reference', pointer: `${entry.pointer}/defaultversionid`, message })
    }
    const read = versions.slice(0, chosen + 1 || undefined).map((version) => ({ version, content: contentOf(version) }))
    const earlier = read.flatMap(({ version, content }) =>
      content && content.text.length <= LIMITS.schemaLength ? [{ ...content, entry: version }] : [],
    )
    const [current, last] = [earlier.pop(), read.at(-1)]
    if (current && current.entry === last?.version) return [{ entry, current, earlier }]
    if (last) flaws.push(whyNotLoadable(entry, last.version, last.content))
    return []
  })
}

/** A schema that was written by hand, exported and imported again has only been laid out anew. */
function saysTheSame(version: Version, known: SchemaVersion): boolean {
  if (version.format !== known.format) return false
  if (version.text === known.text) return true
  return !version.isString && canonicalJson(parseExact(version.text)) === canonicalJson(parseExact(known.text))
}

function importSchema(loadable: Loadable, name: string, namer: Namer): ImportedSchema {
  const { entry, current, earlier } = loadable
  const known = namer.published.versionsOf(name)
  const latest = known.at(-1)
  const draftOf = ({ format, entry: { body, attribute, formatLabel } }: Version): Schema['draft'] =>
    format === 'json-schema' && !valueAt(body, [attribute, '$schema']) ? draftNamed(formatLabel) : undefined
  const draft = draftOf(current) ?? (latest?.format === current.format ? latest.draft : undefined)
  const isUnchanged = latest !== undefined && latest.draft === draft && saysTheSame(current, latest)
  const { format, text } = isUnchanged ? latest : current

  // A version that repeats the next one is no version to the catalog, and history counts only for a new name.
  const distinct = earlier.filter((version, index) => version.text !== (earlier[index + 1] ?? current).text)
  const history = (latest ? [] : distinct).map((version, index) => ({
    version: index + 1,
    format: version.format,
    text: version.text,
    draft: draftOf(version),
    references: [],
  }))
  const number = latest ? latest.version + (isUnchanged ? 0 : 1) : history.length + 1
  const older = [...known, ...history].filter(({ version }) => version < number)
  const versions = distinct.flatMap((version): SchemaBinding['versions'] => {
    const match = older.findLast((candidate) => saysTheSame(version, candidate))
    return match ? [[version.entry.id, match.version]] : []
  })

  const description = entry.isInline ? namer.published.get('Schema', name)?.description : asText(entry.body.description)
  return {
    ...loadable,
    resource: namer.resource<'Schema'>({ kind: 'Schema', name, description, format, text, draft }),
    history,
    binding: { name, at: entry.pointer, versions: [...versions, [current.entry.id, number]] },
    twins: [],
  }
}

/** By pointer. Of the schemas that share an id, the one that messages use gets the plain name. */
export function readSchemas(manifest: Manifest, namer: Namer): Map<string, ImportedSchema> {
  const bound = namer.published.get('Source', namer.source)?.xregistry?.schemas ?? []
  const formerNames = new Map(bound.map(({ at, name }) => [at, name]))
  const used = new Set(Array.from(manifest.messages.values(), (message) => manifest.schemaOf(message)))
  const rank = ({ entry, current }: Loadable): number =>
    (formerNames.has(entry.pointer) ? 0 : 4) + (used.has(entry) ? 0 : 2) + Number(current.format === 'avro')

  const byId = new Map<string, ImportedSchema[]>()
  const schemas = new Map<string, ImportedSchema>()
  for (const loadable of loadableSchemas(manifest).sort((first, second) => rank(first) - rank(second))) {
    const { id, groupId, pointer } = loadable.entry
    const { format } = loadable.current
    const namesakes = byId.get(id) ?? []
    const isTwin = namesakes.length > 0 && namesakes[0]?.current.format !== format
    const plain = isTwin ? `${id}.${FORMAT_TERMS[format].suffix}` : id
    const candidates = namesakes.some(({ current }) => current.format === format) ? [`${groupId}.${id}`] : [plain]
    const schema = importSchema(loadable, namer.name('Schema', candidates, formerNames.get(pointer)), namer)
    appendTo(byId, id, schema)
    schemas.set(pointer, schema)
  }
  for (const namesakes of byId.values()) {
    // Where two of them have one format, nothing tells which goes with which.
    if (new Set(namesakes.map(({ current }) => current.format)).size < namesakes.length) continue
    for (const schema of namesakes) schema.twins = namesakes.filter((other) => other !== schema)
  }
  return schemas
}

/** Takes the texts that the catalog holds out of the manifest. */
export function emptySchema({ binding, current, earlier }: ImportedSchema): void {
  const held = new Map(binding.versions)
  for (const { entry, isString } of [...earlier, current]) {
    if (held.has(entry.id)) entry.body[entry.attribute] = isString ? HELD_AS_STRING : HELD
  }
}
