import * as z from 'zod'
import { PROTOCOLS } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import { broker } from '@/lib/model/kinds/broker'
import { name } from '@/lib/model/kinds/common'
import { counted } from '@/lib/model/prose'
import type { Resource } from '@/lib/model/resource'
import type { Queries } from '../database/database'
import { prepareRevision, saveProposal } from '../proposals/save-revision'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { inputFile, kind } from '../views/inputs'
import { commit } from './commit'
import type { ImportRequest } from './plan-import'

const input = z.strictObject({
  files: z.array(inputFile).min(1),
  owner: name.optional().describe('The team for whatever names none. It is created if it is new.'),
  brokers: z
    .array(z.union([name, broker]))
    .default([])
    .describe("For manifests' channels, one for each protocol: the name of a broker, or a new one."),
})

const importSummary = z.object({
  counts: z.record(kind, z.int()).describe('The resources in the files.'),
  manifests: z.object({
    manifests: z.int(),
    endpoints: z.int(),
    messageGroups: z.int(),
    messages: z.int(),
    eventTypes: z.int(),
    schemas: z.int(),
  }),
  findings,
})

function defaultsOf(
  catalog: Catalog,
  { owner, brokers }: z.output<typeof input>,
): Omit<ImportRequest, 'files' | 'reviewedChannels'> {
  const additions: Resource[] = owner && !catalog.get('Team', owner) ? [{ kind: 'Team', name: owner }] : []
  const byProtocol: ImportRequest['brokers'] = {}
  for (const given of brokers) {
    const chosen = typeof given === 'string' ? catalog.get('Broker', given) : { owner, ...given }
    if (!chosen) throw new Refusal('invalid', `There is no broker "${given}". Import a file with its Broker first.`)
    if (byProtocol[chosen.protocol]) throw new Refusal('invalid', `Give one broker for ${chosen.protocol}, not two.`)
    if (typeof given !== 'string') {
      if (catalog.lastKnown(keyOf(chosen)) || additions.some((other) => keyOf(other) === keyOf(chosen))) {
        throw new Refusal('conflict', `The broker name "${chosen.name}" is taken.`)
      }
      additions.push(chosen)
    }
    byProtocol[chosen.protocol] = chosen.name
  }
  return { owner, brokers: byProtocol, additions }
}

export async function reviewedChannels(db: Queries): Promise<ResourceKey[]> {
  const where = { key: { startsWith: 'Channel/' }, publication: { mode: { in: ['reviewed', 'emergency'] } } }
  return (await db.revision.groupBy({ by: ['key'], where })).map(({ key }) => key as ResourceKey)
}

export const importFiles = defineUseCase({
  summary: 'Import files. New names are added unreviewed, and anything else becomes a proposal',
  permission: 'administer',
  takesFiles: true,
  input,
  output: importSummary.extend({ added: z.int(), proposal: z.object({ id: z.int(), changes: z.int() }).optional() }),
  run: (request, call) =>
    commit(call, call.actor.id, async (snapshot) => {
      const planned = {
        files: request.files,
        ...defaultsOf(snapshot.catalog, request),
        reviewedChannels: await reviewedChannels(call.db),
      }
      const { revisions, forReview, unowned, protocols, ...summary } = await call.engine.run(
        'planImport',
        planned,
        call.report,
      )
      const revision = forReview.length > 0 ? await prepareRevision(call, snapshot, { edits: forReview }) : undefined
      return {
        revisions,
        authorise: () => ({ mode: 'imported', authors: [call.actor.id], approvers: [] }),
        async finish(write) {
          const title = `Import ${counted(forReview.length, 'change')} from ${counted(request.files.length, 'file')}`
          // The same import again finds its proposal, and does not open a second.
          const branch = `import/${revision?.digest.slice(0, 12)}`
          const id = revision && (await saveProposal(call, write, { title, description: '', branch }, revision))
          const proposal = id === undefined ? undefined : { id, changes: forReview.length }
          return { ...summary, proposal }
        },
      }
    }),
})

export const previewImport = defineUseCase({
  summary: 'Read files without importing them, to learn what they leave unsaid',
  permission: 'administer',
  takesFiles: true,
  input: input.pick({ files: true }),
  output: importSummary.extend({ unowned: z.int(), protocols: z.array(z.enum(PROTOCOLS)) }),
  async run({ files }, { engine, report }) {
    const request = { files, additions: [], reviewedChannels: [], isPreview: true }
    const { added, revisions, forReview, ...preview } = await engine.run('planImport', request, report)
    return preview
  },
})
