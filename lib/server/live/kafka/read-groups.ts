import { ACLS, type Answers, type Layout, type Offsets, Unanswered, unanswered } from './cluster'
import {
  fetchOffsetsOfGroup,
  fetchOffsetsOfGroups,
  findCoordinator,
  findCoordinators,
  listGroups,
  type WantedOffsets,
} from './requests'
import { addressOf, batchesOf, errorNameOf, refusalOf, type Session } from './session'

const BATCH = 500

interface GroupReply {
  errorCode: number
  topics: { name: string; partitions: { partitionIndex: number; committedOffset: bigint; errorCode: number }[] }[]
}

export async function readGroups(session: Session): Promise<Map<string, string>> {
  const groups = (await session.askEach(listGroups, [], [])).flatMap(({ errorCode, groups: ofBroker }) => {
    if (errorCode) throw refusalOf(errorCode, ACLS.cluster)
    return ofBroker
  })
  // Connect's workers and schema registries form groups too. One that only commits has no protocol.
  const ofConsumers = groups.filter(({ protocolType }) => ['consumer', ''].includes(protocolType))
  return new Map(ofConsumers.map(({ groupId, groupState }) => [groupId ?? '', groupState]))
}

async function coordinatorsOf(session: Session, groups: string[]): Promise<Answers<string>> {
  const { seed } = session
  const asking = session.speaks(findCoordinators)
    ? batchesOf(groups, BATCH, () => seed).map(
        async ([, batch]) => (await session.ask(seed, findCoordinators, 0, batch)).coordinators,
      )
    : groups.map(async (key) => [{ key, ...(await session.ask(seed, findCoordinator, key)) }])
  const found = (await Promise.all(asking)).flat()
  return new Map(found.map((one) => [one.key, one.errorCode ? refusalOf(one.errorCode, ACLS.group) : addressOf(one)]))
}

function offsetsIn({ errorCode, topics }: GroupReply): Offsets | Unanswered {
  if (errorCode && errorNameOf(errorCode) !== 'GROUP_ID_NOT_FOUND') return refusalOf(errorCode, ACLS.group)
  const offsets: Offsets = new Map()
  for (const { name, partitions } of topics) {
    const failed = partitions.find((partition) => partition.errorCode)
    if (failed) return refusalOf(failed.errorCode, ACLS.topic)
    const committed = partitions.filter(({ committedOffset }) => committedOffset >= 0n)
    if (committed.length > 0)
      offsets.set(name, new Map(committed.map((one) => [one.partitionIndex, Number(one.committedOffset)])))
  }
  return offsets
}

function wantedOf(layout: Layout | 'all' = 'all'): WantedOffsets {
  return layout === 'all'
    ? null
    : Array.from(layout, ([name, partitions]) => ({ name, partitionIndexes: [...partitions.keys()] }))
}

export async function readCommitted(
  session: Session,
  groups: ReadonlyMap<string, Layout | 'all'>,
): Promise<Answers<Offsets>> {
  const coordinators = await coordinatorsOf(session, [...groups.keys()])
  const ask = async (coordinator: string, batch: string[]): Promise<(GroupReply & { groupId: string })[]> => {
    const wanted = batch.map((groupId) => ({ groupId, memberEpoch: -1, topics: wantedOf(groups.get(groupId)) }))
    if (session.speaks(fetchOffsetsOfGroups))
      return (await session.ask(coordinator, fetchOffsetsOfGroups, wanted, false)).groups
    return Promise.all(
      wanted.map(async ({ groupId, topics }) => ({
        groupId,
        ...(await session.ask(coordinator, fetchOffsetsOfGroup, groupId, topics)),
      })),
    )
  }
  const asking = batchesOf(groups.keys(), BATCH, (group) => coordinators.get(group)).map(
    async ([coordinator = new Unanswered('The group has no coordinator.'), batch]): Promise<
      [string, Offsets | Unanswered][]
    > => {
      const replies = typeof coordinator === 'string' ? await ask(coordinator, batch).catch(unanswered) : coordinator
      if (replies instanceof Unanswered) return batch.map((group) => [group, replies])
      return replies.map((reply) => [reply.groupId, offsetsIn(reply)])
    },
  )
  return new Map((await Promise.all(asking)).flat())
}
