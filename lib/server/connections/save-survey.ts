import { admit, contextSettings, isHeld, renaming, scopeConfigs, type Terms } from '@/lib/interchange/registry/admit'
import { inBatches, translate } from '@/lib/interchange/registry/translate'
import type { Survey } from '@/lib/interchange/registry/walk'
import type { Catalog } from '@/lib/model/catalog'
import { chunksOf } from '@/lib/model/chunks'
import { type Edit, editOf } from '@/lib/model/edit'
import type { Finding } from '@/lib/model/finding'
import { countByKind, type Named, splitKey } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import { DEFAULT_LEVEL } from '@/lib/model/schema-terms'
import { commit } from '../catalog/commit'
import { reviewedChannels } from '../catalog/import-files'
import { needsReview } from '../catalog/plan-import'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import { insertRows } from '../database/insert-rows'
import type { RegistryImport } from '../database/generated/client'
import type { Progress } from '../use-case'
import { claimIds, releaseIds } from './guard-ids'
import { withoutOwn } from './holdings'
import type { ImportOutcome } from './import-registry'

/** Versions or resources in one transaction. Every other query to the embedded database waits for it. */
const BATCH = { embedded: 250, server: 1000 }
const SUBJECTS_A_TASK = 250

function gapFinding(gap: string): Finding {
  return {
    rule: 'import/deleted-hidden',
    severity: 'warning',
    message: `${gap}, so messages that were written that way will not decode here.`,
  }
}

interface SaveOptions extends Pick<Terms, 'isFollowing'> {
  signal: AbortSignal
  onProgress?(progress: Progress): void
}

/** Takes what a registry holds into the catalog, a batch at a time. Whatever an earlier run saved is passed over. */
export async function saveSurvey(
  context: Context,
  job: RegistryImport,
  survey: Survey,
  { isFollowing, signal, onProgress }: SaveOptions,
): Promise<ImportOutcome> {
  const { db, engine, store } = context
  const { connectionName, startedById } = job
  const batchSize = context.config.databaseUrl ? BATCH.server : BATCH.embedded
  const owner = job.owner ?? undefined
  const added: Named[] = []
  const findings = isFollowing ? [] : survey.gaps.map(gapFinding)

  async function write<Plan extends { edits: Edit[] }>(
    plan: (catalog: Catalog) => Plan,
    beforeEdits?: (tx: Queries, planned: Plan) => Promise<void>,
  ): Promise<Plan> {
    signal.throwIfAborted()
    return commit(context, isFollowing ? null : startedById, ({ catalog }) => {
      const planned = plan(catalog)
      return {
        edits: planned.edits,
        async authorise({ tx }) {
          await beforeEdits?.(tx, planned)
          return { mode: 'imported', authors: [startedById], approvers: [] }
        },
        finish() {
          added.push(...planned.edits.filter(({ key }) => !catalog.lastKnown(key)).map(({ key }) => splitKey(key)))
          return planned
        },
      }
    })
  }

  const all = translate(survey.subjects, job)
  const { catalog: atStart } = await store.current()
  const lacking = all.filter((arrival) => !isHeld(atStart, arrival))
  // An import is about ids, and so does report a pushed version, whose id there the catalog lacks.
  const arrivals = isFollowing ? await withoutOwn(db, connectionName, atStart, lacking) : lacking
  onProgress?.({ step: 'Checking ids', done: 0, total: 1 })
  await claimIds(context, arrivals, all, job.follows)

  const settings = contextSettings(survey, job)
  if (!isFollowing) {
    await write((catalog) => {
      const team: Resource[] = owner && !catalog.lastKnown(`Team/${owner}`) ? [{ kind: 'Team', name: owner }] : []
      return { edits: [...team, ...scopeConfigs(catalog, settings, owner)].map(editOf) }
    })
  }

  const rows = await db.importedSubject.findMany({ where: { connectionName }, select: { subject: true } })
  const imported = new Set(rows.map(({ subject }) => subject))
  const byName = new Map(all.map((arrival) => [arrival.name, arrival]))
  const terms: Terms = {
    owner,
    isFollowing,
    imported,
    levels: new Map(Array.from(settings, ([name, own]) => [name, own.compatibilityLevel ?? DEFAULT_LEVEL])),
    idOf: (name, number) => byName.get(name)?.versions.find(({ version }) => version === number)?.id,
  }
  const saved: string[] = []
  let [done, versions] = [0, 0]
  for (const batch of inBatches(arrivals, batchSize)) {
    onProgress?.({ step: 'Saving subjects', done, total: arrivals.length })
    const planned = await write(
      (catalog) => admit(catalog, batch, terms),
      async (tx, { admitted }) => {
        await releaseIds(tx, admitted)
        const fresh = admitted.filter(({ name }) => !imported.has(name))
        await insertRows(tx, { ImportedSubject: fresh.map(({ name }) => ({ connectionName, subject: name })) })
      },
    )
    findings.push(...planned.findings)
    for (const { name } of planned.admitted) saved.push(name)
    for (const { registered = [] } of planned.edits) versions += registered.length
    done += batch.length
  }

  onProgress?.({ step: 'Deriving events and channels', done: 0, total: 1 })
  await store.current()
  // An import covers what an interrupted run saved too, whose report nobody saw.
  const names = isFollowing
    ? saved.filter((name) => !imported.has(name))
    : [...new Set([...imported, ...saved])].filter((name) => byName.has(name))
  findings.push(...all.filter(({ name, isRenamed }) => isRenamed && names.includes(name)).map(renaming))
  const derived = await engine.run('deriveResources', { names, broker: job.broker ?? undefined })
  const reviewed = await reviewedChannels(db)
  for (const some of chunksOf(names, SUBJECTS_A_TASK)) findings.push(...(await engine.run('unreadableTexts', some)))
  for (const edits of chunksOf(derived.map(editOf), batchSize)) {
    await write((catalog) => {
      const isForReview = needsReview(catalog, reviewed)
      return { edits: edits.filter((edit) => !isForReview(edit)) }
    })
  }
  return { counts: countByKind(added), subjects: all.length, versions, findings }
}
