import type { Cluster } from './cluster'
import { readCommitted, readGroups } from './read-groups'
import { readRecords } from './read-records'
import { readAcls, readOffsets, readSettings, readStorage, readTopics } from './read-topics'
import { Session } from './session'
import type { Wire } from './wire'

export async function connect(wire: Wire, servers: string[]): Promise<Cluster> {
  const session = await Session.open(wire, servers)
  // Metadata on no topic still names the brokers.
  await readTopics(session, []).catch((error: unknown) => {
    wire.close()
    throw error
  })
  return {
    topics: (names) => readTopics(session, names),
    settings: (topics) => readSettings(session, topics),
    offsets: (layout, edge) => readOffsets(session, layout, edge),
    groups: () => readGroups(session),
    committed: (groups) => readCommitted(session, groups),
    storage: () => readStorage(session),
    readAcls: () => readAcls(session),
    records: (range) => readRecords(session, range),
    close: () => wire.close(),
  }
}
