import { fingerprintOf } from '@/lib/formats/identity'
import { splitSubject } from '@/lib/model/subjects'
import type { Context } from '../context'
import type { SchemaId } from '../database/generated/client'
import { Lineage } from '../database/lineage'
import { transact } from '../ledger/transact'

type Versions = { subject: string; version: number; id: number }[]

/**
 * Producers go on sending the ids that a database has lost. This reserves each for its schema, so that no other gets
 * it, and registering the schema again brings it back. `reused` are those that another replica has given out meanwhile.
 */
export function keepLostIds({ db, vault, store }: Context): Promise<{ lost: Versions; reused: Versions }> {
  return transact({ db, vault, lineage: new Lineage() }, null, async ({ tx }) => {
    const stored = await tx.schemaId.findMany({ select: { context: true, id: true, guid: true } })
    const guids = new Map(stored.map(({ context, id, guid }) => [`${context} ${id}`, guid]))
    const [lost, reused, data]: [Versions, Versions, SchemaId[]] = [[], [], []]
    for (const [subject, history] of store.known.catalog.contents().versions) {
      const { context } = splitSubject(subject)
      for (const held of history) {
        const { version, id = 0, guid = '' } = held
        const known = guids.get(`${context} ${id}`)
        if (!known) {
          lost.push({ subject, version, id })
          data.push({ context, id, guid, fingerprint: fingerprintOf(held) })
        } else if (known !== guid) reused.push({ subject, version, id })
      }
    }
    // Several versions may share an id.
    await tx.schemaId.createMany({ data, skipDuplicates: true })
    return { lost, reused }
  })
}
