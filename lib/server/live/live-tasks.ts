import { Declared } from '@/lib/live/declared'
import { type Assignments, discover } from '@/lib/live/discovery'
import { Observation, type Round } from '@/lib/live/observation'
import type { Channel } from '@/lib/model/kinds/channel'
import type { TaskContext } from '../engine/tasks'
import { judgeRecords } from './judge-records'
import type { FetchedRecord } from './kafka/cluster'

interface DiscoveryRequest {
  broker: string
  round: Round
  ignored: string[]
  assignments: Assignments
}

export const liveTasks = {
  discover: ({ broker, round, ignored, assignments }: DiscoveryRequest, { catalog }: TaskContext) =>
    discover(new Declared(catalog, broker), new Observation(round), ignored, assignments),
  judgeRecords: ({ channel, records }: { channel: Channel; records: FetchedRecord[] }, { catalog }: TaskContext) =>
    judgeRecords(catalog, channel, records),
}
