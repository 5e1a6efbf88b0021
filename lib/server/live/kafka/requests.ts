// Every request that evseal can send. All of them only read.

import * as kafka from '@platformatic/kafka'
import { type Reader, ResponseError, Writer } from '@platformatic/kafka'

export interface Api<Args extends unknown[], Reply> {
  name: string
  key: number
  version: number
  isFlexible: boolean
  write(...args: Args): Writer
  read(reader: Reader): Reply
}

interface Codec<Args extends unknown[], Reply> {
  api: { key: number; version: number }
  createRequest(...args: Args): Writer
  parseResponse(correlationId: number, key: number, version: number, reader: Reader): Reply
}

/** The library throws when any part of a reply is an error. The other parts are still wanted. */
function fromLibrary<Args extends unknown[], Reply>(
  name: string,
  codec: Codec<Args, Reply>,
  isFlexible = true,
): Api<Args, Reply> {
  const { key, version } = codec.api
  const read = (reader: Reader): Reply => {
    try {
      return codec.parseResponse(0, key, version, reader)
    } catch (error) {
      if (error instanceof ResponseError) return error.response as Reply
      throw error
    }
  }
  return { name, key, version, isFlexible, write: codec.createRequest, read }
}

export const metadata = fromLibrary('Metadata', kafka.metadataV9)
export const listOffsets = fromLibrary('ListOffsets', kafka.listOffsetsV5, false)
export const describeConfigs = fromLibrary('DescribeConfigs', kafka.describeConfigsV4)
export const listGroups = fromLibrary('ListGroups', kafka.listGroupsV4)
export const findCoordinators = fromLibrary('FindCoordinator', kafka.findCoordinatorV4)
export const fetchOffsetsOfGroups = fromLibrary('OffsetFetch', kafka.offsetFetchV8)
export const describeLogDirs = fromLibrary('DescribeLogDirs', kafka.describeLogDirsV2)
export const describeDisks = fromLibrary('DescribeLogDirs', kafka.describeLogDirsV4)
export const describeAcls = fromLibrary('DescribeAcls', kafka.describeAclsV2)

// The library lacks the versions below, which brokers without Kafka 3's batched group requests need.

function plain<Args extends unknown[], Reply>(
  [name, key, version]: [string, number, number],
  write: (writer: Writer, ...args: Args) => Writer,
  read: (reader: Reader) => Reply,
): Api<Args, Reply> {
  return { name, key, version, isFlexible: false, write: (...args) => write(Writer.create(), ...args), read }
}

const list = <Item>(reader: Reader, read: () => Item): Item[] => reader.readArray(read, false, false)

export const apiVersions = plain(
  ['ApiVersions', 18, 0],
  (writer) => writer,
  (reader) =>
    list(reader.skip(2), () => ({ key: reader.readInt16(), min: reader.readInt16(), max: reader.readInt16() })),
)

export const findCoordinator = plain(
  ['FindCoordinator', 10, 0],
  (writer, group: string) => writer.appendString(group, false),
  (reader) => ({
    errorCode: reader.readInt16(),
    nodeId: reader.readInt32(),
    host: reader.readString(false),
    port: reader.readInt32(),
  }),
)

export type WantedOffsets = { name: string; partitionIndexes: number[] }[] | null

export const fetchOffsetsOfGroup = plain(
  ['OffsetFetch', 9, 2],
  (writer, group: string, topics: WantedOffsets) =>
    writer
      .appendString(group, false)
      .appendArray(
        topics,
        (_, { name, partitionIndexes }) =>
          writer
            .appendString(name, false)
            .appendArray(partitionIndexes, (__, index) => writer.appendInt32(index), false, false),
        false,
        false,
      ),
  (reader) => ({
    topics: list(reader, () => ({
      name: reader.readString(false),
      partitions: list(reader, () => ({
        partitionIndex: reader.readInt32(),
        committedOffset: reader.readInt64(),
        metadata: reader.readNullableString(false),
        errorCode: reader.readInt16(),
      })),
    })),
    errorCode: reader.readInt16(),
  }),
)

const [CONSUMER, READ_COMMITTED, NO_SESSION, NO_EPOCH] = [-1, 1, 0, -1]

/** Of one partition. Unlike the library's, it leaves the batches packed, so that unpacking can be bounded. */
export const fetchBatches = plain(
  ['Fetch', 1, 10],
  (writer, topic: string, partition: number, offset: number, bytes: number) => {
    const [wait, leastBytes, one, forgottenTopics] = [0, 0, 1, 0]
    writer.appendInt32(CONSUMER).appendInt32(wait).appendInt32(leastBytes).appendInt32(bytes).appendInt8(READ_COMMITTED)
    writer.appendInt32(NO_SESSION).appendInt32(NO_EPOCH).appendInt32(one).appendString(topic, false)
    writer.appendInt32(one).appendInt32(partition).appendInt32(NO_EPOCH).appendInt64(BigInt(offset)).appendInt64(-1n)
    return writer.appendInt32(bytes).appendInt32(forgottenTopics)
  },
  (reader) => ({
    throttleTimeMs: reader.readInt32(),
    errorCode: reader.readInt16(),
    sessionId: reader.readInt32(),
    topics: list(reader, () => ({
      name: reader.readString(false),
      partitions: list(reader, () => ({
        partitionIndex: reader.readInt32(),
        errorCode: reader.readInt16(),
        highWatermark: reader.readInt64(),
        lastStableOffset: reader.readInt64(),
        logStartOffset: reader.readInt64(),
        aborted: list(reader, () => ({ producerId: reader.readInt64(), firstOffset: reader.readInt64() })),
        batches: reader.readNullableBytes(false),
      })),
    })),
  }),
)
