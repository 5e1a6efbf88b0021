import { Reader, readRecord } from '@platformatic/kafka'
import { ACLS, type Cluster, type FetchedRecord, Unanswered } from './cluster'
import { decompress } from './decompress'
import { fetchBatches } from './requests'
import { refusalOf, type Session } from './session'

const FETCH_BYTES = 1024 * 1024
// Where the parts of a batch's header begin, and the flags among its attributes.
const AT = {
  length: 8,
  content: 12,
  magic: 16,
  attributes: 21,
  lastOffsetDelta: 23,
  producerId: 43,
  count: 57,
  records: 61,
}
const [CODEC, TRANSACTIONAL, CONTROL] = [0b111, 0b1_0000, 0b10_0000]

/** A reply may end in the middle of one. */
function* wholeBatches(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start + AT.content <= bytes.length;) {
    const end = start + AT.content + bytes.readUInt32BE(start + AT.length)
    if (end > bytes.length) return
    if (bytes[start + AT.magic] !== 2)
      throw new Unanswered('The topic holds records in a format from before Kafka 0.11.')
    yield bytes.subarray(start, end)
    start = end
  }
}

function* recordsIn(batch: Buffer, partition: number): Generator<FetchedRecord> {
  const reader = Reader.from(decompress(batch.readInt16BE(AT.attributes) & CODEC, batch.subarray(AT.records)))
  const first = Number(batch.readBigInt64BE(0))
  for (let left = batch.readInt32BE(AT.count); left > 0; left--) {
    const { offsetDelta, key, value, headers } = readRecord(reader)
    yield {
      partition,
      offset: first + offsetDelta,
      key,
      value,
      headers: headers.map(([name, held]) => [String(name), held]),
    }
  }
}

const sizeOf = ({ key, value, headers }: FetchedRecord): number =>
  headers.reduce(
    (size, [name, held]) => size + name.length + (held?.length ?? 0),
    (key?.length ?? 0) + (value?.length ?? 0),
  )

/** A copy, so that a small record does not keep its whole batch in memory. */
const copyOf = (bytes: Uint8Array | null): Uint8Array | null => bytes && Uint8Array.from(bytes)

export async function readRecords(
  session: Session,
  range: Parameters<Cluster['records']>[0],
): Promise<FetchedRecord[]> {
  const { topic, partition, leader, from, to } = range
  const records: FetchedRecord[] = []
  let [next, bytesLeft] = [from, range.bytes]
  do {
    const reply = await session.ask(leader, fetchBatches, topic, partition, next, FETCH_BYTES)
    const answer = reply.topics[0]?.partitions[0]
    if (!answer || answer.errorCode) throw refusalOf(answer?.errorCode ?? reply.errorCode, ACLS.records)
    const asked = next
    let { aborted } = answer
    for (const batch of wholeBatches(answer.batches ?? Buffer.alloc(0))) {
      const [attributes, firstOffset] = [batch.readInt16BE(AT.attributes), batch.readBigInt64BE(0)]
      const hasBegun = (one: (typeof aborted)[number]): boolean =>
        one.producerId === batch.readBigInt64BE(AT.producerId) && one.firstOffset <= firstOffset
      next = Number(firstOffset) + batch.readInt32BE(AT.lastOffsetDelta) + 1
      // A control batch ends its producer's transaction.
      if (attributes & CONTROL) aborted = aborted.filter((one) => !hasBegun(one))
      if (attributes & CONTROL || (attributes & TRANSACTIONAL && aborted.some(hasBegun))) continue
      for (const record of recordsIn(batch, partition)) {
        if (record.offset >= to || bytesLeft <= 0) return records
        if (record.offset < asked) continue
        const { key, value, headers } = record
        records.push({
          ...record,
          key: copyOf(key),
          value: copyOf(value),
          headers: headers.map(([name, held]) => [name, copyOf(held)]),
        })
        bytesLeft -= sizeOf(record)
      }
    }
    if (next <= asked) break
  } while (next < to)
  return records
}
