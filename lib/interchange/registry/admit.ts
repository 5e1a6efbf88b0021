import { fingerprintOf } from '@/lib/formats/identity'
import type { Catalog } from '@/lib/model/catalog'
import { isSame } from '@/lib/model/digest'
import { type Edit, editOf } from '@/lib/model/edit'
import type { Finding } from '@/lib/model/finding'
import type { RegistryConfig } from '@/lib/model/kinds/registry-config'
import type { Schema } from '@/lib/model/kinds/schema'
import { allOf } from '@/lib/model/prose'
import { levelOf } from '@/lib/model/registry-config'
import { DEFAULT_LEVEL, type Level } from '@/lib/model/schema-terms'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { contextScope, DEFAULT_CONTEXT, GLOBAL_SCOPE, splitSubject } from '@/lib/model/subjects'
import { schemasOnChannel } from '@/lib/model/topology'
import { isObserved, policyOf } from '@/lib/rules/policy'
import { channelNamedBy } from './named-channel'
import { localContext, type Placement } from './placement'
import type { Arrival } from './translate'
import type { Survey } from './walk'
import type { Settings } from './wire'

export interface Terms {
  owner?: string
  /** No admin has asked for this round, so it takes only what belongs to observed teams. */
  isFollowing: boolean
  /** The subjects that came from this registry. */
  imported: ReadonlySet<string>
  /** The level that a subject of each context inherits where it comes from. */
  levels: ReadonlyMap<string, Level>
  /** The id that the source gives a version. */
  idOf(name: string, version: number): number | undefined
}

type Objection = Pick<Finding, 'rule' | 'severity' | 'message' | 'fix'>

const NEW_CONTEXT = 'Import the registry into a new context.'

/** What holds for the subjects of each of a registry's contexts, under the name that the context gets here. */
export function contextSettings({ settings, contexts }: Survey, placement: Placement): Map<string, Settings> {
  return new Map(
    [{ name: DEFAULT_CONTEXT, settings }, ...contexts].map(({ name, settings: own }) => [
      localContext(name, placement),
      {
        compatibilityLevel: own.compatibilityLevel ?? settings.compatibilityLevel ?? DEFAULT_LEVEL,
        normalize: own.normalize ?? settings.normalize,
      },
    ]),
  )
}

/** A context takes the source's settings only while nothing else would inherit them. */
export function scopeConfigs(catalog: Catalog, settings: Map<string, Settings>, owner?: string): RegistryConfig[] {
  const inUse = new Set(
    catalog
      .contents()
      .entries.flatMap(({ resource: { kind, name } }) => (kind === 'Schema' ? splitSubject(name).context : [])),
  )
  const configs: RegistryConfig[] = []
  for (const [context, { compatibilityLevel: compatibility, normalize }] of settings) {
    const name = contextScope(context)
    const isTaken = name === GLOBAL_SCOPE ? inUse.size > 0 : inUse.has(context)
    const isInherited = !normalize && compatibility === levelOf(catalog.apply(configs.map(editOf)), { name })
    if (isTaken || isInherited || catalog.lastKnown(`RegistryConfig/${name}`)) continue
    configs.push({ kind: 'RegistryConfig', name, owner, compatibility, normalize: normalize || undefined })
  }
  return configs
}

export function contentOf({
  format,
  text,
  references,
  metadata,
  ruleSet,
}: SchemaVersion): Omit<Schema, 'kind' | 'name'> {
  return {
    format,
    text,
    draft: undefined,
    metadata,
    ruleSet,
    references: references.length > 0 ? references : undefined,
  }
}

function hasSameContent(first: SchemaVersion, second: SchemaVersion): boolean {
  const rest = (version: SchemaVersion): object => ({ ...contentOf(version), text: undefined })
  return first.text === second.text ? isSame(rest(first), rest(second)) : fingerprintOf(first) === fingerprintOf(second)
}

function newVersions(catalog: Catalog, { name, versions }: Arrival): SchemaVersion[] {
  const history = new Map(catalog.historyOf(name).map((held) => [held.version, held]))
  return versions.filter((version) => {
    const held = history.get(version.version)
    // Any two registries begin with a version 1 under the id 1, so the numbers alone prove nothing.
    return held?.id !== version.id || !hasSameContent(held, version)
  })
}

function objectionToMore(catalog: Catalog, arrival: Arrival, { imported }: Terms): Objection | undefined {
  const { name } = arrival
  const more = newVersions(catalog, arrival).map(({ version }) => version)
  const lacks = `The catalog lacks its ${more.length === 1 ? 'version' : 'versions'} ${allOf(more.map(String))}`
  if (!imported.has(name)) {
    const message = `${lacks}, and already has the name, which an import never changes.`
    return { rule: 'import/name-taken', severity: 'error', message, fix: NEW_CONTEXT }
  }
  const schema = catalog.get('Schema', name)
  if (!schema || (more[0] ?? 0) <= (catalog.historyOf(name).at(-1)?.version ?? 0)) {
    const message = `${lacks}, and has ${schema ? 'numbered its own since' : 'it as deleted'}.`
    return {
      rule: 'import/diverged',
      severity: 'error',
      message,
      fix: `Propose the change in evseal. To keep its id as well: ${NEW_CONTEXT.toLowerCase()}`,
    }
  }
  // A schema that follows this one's latest version gets a version with it, and so on.
  const reached = new Set([schema])
  for (const held of reached) {
    if (!isObserved(policyOf(catalog), held)) {
      return {
        rule: 'import/needs-review',
        severity: 'error',
        message: `${lacks}, since ${held === schema ? 'it' : `${held.name}, which follows it,`} does not belong to an observed team.`,
        fix: `Propose the change in evseal, or add ${held.owner ?? 'its team'} to the policy's observedTeams.`,
      }
    }
    for (const dependent of catalog.dependentsOf(`Schema/${held.name}`, 'Schema')) {
      if (dependent.references?.some((to) => to.schema === held.name && to.version === undefined))
        reached.add(dependent)
    }
  }
  return undefined
}

/** Teams take over their topics after an import, and what appears on one later is theirs. A team under review comes first. */
function ownerOfNew(catalog: Catalog, name: string, { owner, isFollowing }: Terms): string | undefined {
  const channel = isFollowing ? channelNamedBy(catalog, name) : undefined
  if (!channel) return owner
  const holders = [channel, ...schemasOnChannel(catalog, channel).flatMap((held) => catalog.get('Schema', held) ?? [])]
  return (holders.find((held) => held.owner && !isObserved(policyOf(catalog), held)) ?? channel).owner ?? owner
}

function objectionTo(catalog: Catalog, arrival: Arrival, terms: Terms): Objection | undefined {
  const { name, problem } = arrival
  if (problem) return { rule: 'import/unreadable', severity: 'error', message: problem }
  if (catalog.lastKnown(`Schema/${name}`) ?? catalog.lastKnown(`RegistryConfig/${name}`)) {
    return objectionToMore(catalog, arrival, terms)
  }
  const owner = ownerOfNew(catalog, name, terms)
  if (!terms.isFollowing || isObserved(policyOf(catalog), { kind: 'RegistryConfig', name, owner })) return undefined
  return {
    rule: 'import/new-subject',
    severity: 'warning',
    message: `It is new there, and ${owner ? `would belong to ${owner}, which is not an observed team` : 'would have no owner'}.`,
    fix: `Import again${owner ? ` to add it, or add ${owner} to the policy's observedTeams` : ', with an owner'}.`,
  }
}

function editsFor(catalog: Catalog, arrival: Arrival, terms: Terms): Edit[] {
  const { name, settings } = arrival
  const registered = newVersions(catalog, arrival)
  const live = registered.findLast(({ withdrawn }) => !withdrawn)
  const published = catalog.get('Schema', name)
  const inherited = terms.levels.get(splitSubject(name).context)
  const compatibility =
    settings.compatibilityLevel ?? (inherited === levelOf(catalog, { name }) ? undefined : inherited)
  const latest = live ?? (published ? undefined : registered.at(-1))
  const resource = {
    ...(published ?? { kind: 'Schema', name, owner: ownerOfNew(catalog, name, terms), compatibility }),
    ...(latest && contentOf(latest)),
  }
  const edit: Edit = { ...editOf(resource as Schema), registered, isRemoved: (!published && !live) || undefined }

  const held = catalog.get('RegistryConfig', name)
  const deleted = registered.filter(({ withdrawn }) => withdrawn).map(({ version }) => version)
  const { normalize, alias, mode } = published ? {} : settings
  const stated = {
    ...(normalize !== undefined && { normalize }),
    ...(alias && { alias }),
    // IMPORT is a state that a migration passes through, and no setting to carry over.
    ...(mode === 'READONLY' && { mode: 'READONLY' as const }),
    ...(deleted.length > 0 && { deletedVersions: [...(held?.deletedVersions ?? []), ...deleted] }),
  }
  if (Object.keys(stated).length === 0) return [edit]
  return [edit, editOf({ ...held, kind: 'RegistryConfig', name, ...stated })]
}

export function findingOn({ name, remote }: Arrival, { message, ...rest }: Objection): Finding {
  return { ...rest, resource: `Schema/${name}`, message: `${JSON.stringify(remote)}: ${message}` }
}

export function renaming(arrival: Arrival): Finding {
  const message = `No schema can have that name, so it is here as ${arrival.name}. Its ids are unchanged.`
  const fix = 'Give the new name to clients that ask for the subject.'
  return findingOn(arrival, { rule: 'import/renamed', severity: 'warning', message, fix })
}

/** Whether the catalog already has all of it, under the same numbers and ids. */
export function isHeld(catalog: Catalog, arrival: Arrival): boolean {
  return !arrival.problem && newVersions(catalog, arrival).length === 0
}

/** What may be written without review, and a finding for each subject that may not. */
export function admit(
  catalog: Catalog,
  batch: readonly Arrival[],
  terms: Terms,
): { admitted: Arrival[]; edits: Edit[]; findings: Finding[] } {
  const findings: Finding[] = []
  const admitted = new Map<string, Arrival>()
  for (const arrival of batch.filter((given) => !isHeld(catalog, given))) {
    const objection = objectionTo(catalog, arrival, terms)
    if (objection) findings.push(findingOn(arrival, objection))
    else admitted.set(arrival.name, arrival)
  }

  // Under a taken name the catalog may have quite another schema, with which stored messages would be misread.
  const isAmiss = ({ schema, version }: SchemaVersion['references'][number]): boolean => {
    const id = terms.idOf(schema, version)
    if (id === undefined) return catalog.historyOf(schema).some((held) => held.version === version)
    return (
      !admitted.has(schema) && !catalog.historyOf(schema).some((held) => held.version === version && held.id === id)
    )
  }
  for (let size = Infinity; admitted.size < size;) {
    size = admitted.size
    for (const arrival of admitted.values()) {
      const amiss = newVersions(catalog, arrival)
        .flatMap(({ references }) => references)
        .find(isAmiss)
      if (!amiss) continue
      const message = `It refers to version ${amiss.version} of ${amiss.schema}, which could not be imported.`
      findings.push(findingOn(arrival, { rule: 'import/reference', severity: 'error', message }))
      admitted.delete(arrival.name)
    }
  }

  const edits = [...admitted.values()].flatMap((arrival) => editsFor(catalog, arrival, terms))
  return { admitted: [...admitted.values()], edits, findings }
}
