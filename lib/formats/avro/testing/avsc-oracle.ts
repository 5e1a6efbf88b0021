import avsc from 'avsc'

// avsc refuses longs past 2^53 unless it is given a type for them.
const wideLong = avsc.types.LongType.__with({
  fromBuffer: (bytes) => Number(bytes.readBigInt64LE()),
  toBuffer: (value) => Buffer.from(BigInt64Array.of(BigInt(String(value))).buffer),
  fromJSON: Number,
  toJSON: Number,
  isValid: Number.isInteger,
  compare: (a, b) => Math.sign(a - b),
})

export function avscType(text) {
  return avsc.Type.forSchema(JSON.parse(text), { wrapUnions: true, registry: { long: wideLong } })
}

/** What avsc reads, in the JSON encoding, or `refused`. It throws if the writer does not accept the payload. */
export function avscRead(readerText, writerText, payload) {
  const [reader, writer] = [avscType(readerText), avscType(writerText)]
  const bytes = writer.toBuffer(writer.fromString(JSON.stringify(payload)))
  try {
    const resolver = reader.createResolver(writer, { ignoreNamespaces: true })
    return { read: JSON.parse(reader.toString(reader.fromBuffer(bytes, resolver))) }
  } catch {
    return 'refused'
  }
}
