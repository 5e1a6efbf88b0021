import { Catalog } from '@/lib/model/catalog'
import type { CatalogInput, ReadResource } from '@/lib/model/catalog-input'
import type { Edit } from '@/lib/model/edit'
import { type Finding, isBlocking } from '@/lib/model/finding'
import { keyOf } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { contextScope, DEFAULT_CONTEXT, splitSubject } from '@/lib/model/subjects'
import { type FilesToCheck, placeInFiles } from '../check-files'
import { checkRead, type OfflineCheck, type ReadCheck, readCheck } from '../check-offline'
import { contentOf } from './admit'
import { type RegistryClient, RemoteError } from './client'
import { Mirror } from './mirror'
import { referredSubject } from './placement'
import { RegistryReader } from './reader'
import { translate } from './translate'
import { inParallel, readSubject, type RemoteSubject } from './walk'

type ReadSchema = ReadResource & { resource: Schema }

const isSchema = (read: ReadResource): read is ReadSchema => read.resource.kind === 'Schema'

/** A bare `orders.avsc` stands for `orders-value`, where the registry has that and no `orders`. */
function withSubjectNames<Input extends CatalogInput>(input: Input, subjects: ReadonlySet<string>): Input {
  const taken = new Set(input.resources.map(({ key }) => key))
  const resources = input.resources.map((read) => {
    const name = `${read.resource.name}-value`
    const isMeant =
      read.isBare && !subjects.has(read.resource.name) && subjects.has(name) && !taken.has(`Schema/${name}`)
    if (!isMeant) return read
    const resource = { ...read.resource, name }
    return { ...read, resource, key: keyOf(resource) }
  })
  return { ...input, resources }
}

/** With all that they refer to, and each with the level that holds for it. */
async function readSubjects(reader: RegistryReader, names: Iterable<string>): Promise<RemoteSubject[]> {
  const { compatibilityLevel: ofRegistry } = await reader.config()
  const wanted = new Set(names)
  const subjects: RemoteSubject[] = []
  while (subjects.length < wanted.size) {
    await inParallel([...wanted].slice(subjects.length), async (name) => {
      const { rows } = await readSubject(reader, name)
      const { context } = splitSubject(name)
      const ofContext = context === DEFAULT_CONTEXT ? {} : await reader.config(contextScope(context))
      const compatibilityLevel =
        (await reader.config(name)).compatibilityLevel ?? ofContext.compatibilityLevel ?? ofRegistry
      subjects.push({ name, rows: rows.filter(({ deleted }) => !deleted), settings: { compatibilityLevel } })
      for (const to of rows.flatMap(({ references }) => references ?? [])) wanted.add(referredSubject(name, to.subject))
    })
  }
  return subjects.filter(({ rows }) => rows.length > 0)
}

/** The registry says what is published of schemas. All else is as the base files, or the files themselves, have it. */
function publishedCatalog(subjects: RemoteSubject[], { input, base }: ReadCheck): Catalog {
  const known = new Map((base ?? input).resources.map(({ key, resource }) => [key, resource]))
  const registered = translate(subjects, {}).map(({ name, versions, settings, problem }): Edit => {
    const latest = versions.at(-1)
    if (problem || !latest) throw new RemoteError(`${name} cannot be compared. ${problem}`, 422)
    const stated = known.get(`Schema/${name}`) as Schema | undefined
    const compatibility = settings.compatibilityLevel ?? stated?.compatibility
    const resource: Schema = {
      ...stated,
      kind: 'Schema',
      name,
      compatibility,
      ...contentOf(latest),
      draft: stated?.draft,
    }
    return {
      key: keyOf(resource),
      resource,
      registered: versions.map((version) => ({ ...version, draft: stated?.draft })),
    }
  })
  const keys = new Set(registered.map(({ key }) => key))
  const governing = input.resources.filter(({ resource }) => ['Team', 'Policy', 'Waiver'].includes(resource.kind))
  return Catalog.empty.apply([...(base?.resources ?? governing).filter(({ key }) => !keys.has(key)), ...registered])
}

/** A file that states no level, metadata or rules leaves the registry's as they are. */
function keepingSettings(read: ReadResource, published: Catalog): ReadResource {
  const held = isSchema(read) && published.get('Schema', read.resource.name)
  if (!held) return read
  const {
    compatibility = held.compatibility,
    metadata = held.metadata,
    ruleSet = held.ruleSet,
  } = read.resource as Schema
  return { ...read, resource: { ...(read.resource as Schema), compatibility, metadata, ruleSet } }
}

/** Checks files against a registry that knows nothing of evseal. It writes nothing there. */
export async function checkAgainstRegistry(
  client: RegistryClient,
  request: FilesToCheck,
  now: Date,
): Promise<OfflineCheck> {
  const reader = new RegistryReader(client)
  const listed = new Set(await reader.subjects(await reader.contexts()))
  const given = readCheck(request)
  const named = {
    input: withSubjectNames(given.input, listed),
    base: given.base && withSubjectNames(given.base, listed),
  }
  const names = named.input.resources
    .filter(isSchema)
    .flatMap(({ resource }) => [resource.name, ...(resource.references ?? []).map(({ schema }) => schema)])
  const subjects = await readSubjects(
    reader,
    names.filter((name) => listed.has(name)),
  )
  const published = publishedCatalog(subjects, named)
  const settled = <Input extends CatalogInput>(input: Input): Input => ({
    ...input,
    resources: input.resources.map((read) => keepingSettings(read, published)),
  })
  const input = settled(named.input)
  const checked = checkRead({ input, base: named.base && settled(named.base) }, published, now)

  const there = new Set(subjects.map(({ name }) => name))
  const blocked = new Set(checked.findings.filter(isBlocking).map(({ resource }) => resource))
  const changed = new Set(checked.assessment?.changes.map(({ key }) => key))
  const written = input.resources.filter(isSchema).filter(({ key }) => changed.has(key) && !blocked.has(key))
  const after = published.apply(input.resources.map(({ key, resource }) => ({ key, resource })))
  const mirror = new Mirror(client, after)
  const findings: Finding[] = []
  for (const {
    key,
    resource: { name },
  } of written) {
    const version = after.versionsOf(name).at(-1)
    if (!version || !there.has(name)) {
      const message = `${client.host} has no subject ${name}, so this was compared with nothing there.`
      const fix = 'If it is not new, name the Schema or the file for its subject.'
      findings.push({ rule: 'registry/new-subject', severity: 'warning', resource: key, message, fix })
      continue
    }
    // It may be stricter than evseal.
    const { verdict, reasons } = await mirror.judge(name, version)
    if (verdict === 'accepts') continue
    const message = `${client.host} ${verdict === 'refuses' ? 'would refuse this' : 'gave no verdict of its own'}. ${reasons.join(' ')}`
    findings.push({
      rule: `registry/${verdict}`,
      severity: verdict === 'refuses' ? 'error' : 'warning',
      resource: key,
      message,
    })
  }
  return { ...checked, findings: [...checked.findings, ...placeInFiles(findings, input.resources)] }
}
