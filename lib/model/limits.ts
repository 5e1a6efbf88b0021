const MEBIBYTE = 1024 * 1024

/** Input past one of these is refused before any work is done on it. */
export const LIMITS = {
  /** Characters in one schema. */
  schemaLength: 4 * MEBIBYTE,
  /** Levels of nesting in a schema, a payload or a catalog file. */
  nesting: 200,
  /** Fields listed for one schema, whose shared types can multiply without bound. */
  fields: 100_000,
  /** Characters in the full name of an Avro or Protobuf type, which every type inside it repeats. */
  typeNameLength: 1024,
  /** Breaks of one kind that a comparison reports, since each carries a whole payload. */
  breaks: 1000,
  /** Bytes in one imported or proposed file. */
  fileSize: 10 * MEBIBYTE,
  /** Characters in the payloads of one import's AsyncAPI documents, each of which copies all that it refers to. */
  payloadsLength: 64 * MEBIBYTE,
  /** Bytes in one API request that carries files. */
  uploadSize: 100 * MEBIBYTE,
  /** Bytes in any other API request. */
  requestSize: 10 * MEBIBYTE,
  /** Levels of nesting in a request's JSON, and the values in it. */
  requestNesting: 400,
  requestValues: 1_000_000,
  /** Bytes in a form, which anyone may send. */
  formSize: 64 * 1024,
  /** Bytes in the bodies that one caller has under way, unless that is a single one, and in those of all callers. */
  callerBodiesSize: 32 * MEBIBYTE,
  bodiesSize: 160 * MEBIBYTE,
  /** One caller's requests of a kind that are worked on at once, and those that may wait for them. */
  requestsAtOnce: 8,
  registryRequestsAtOnce: 64,
  requestsWaiting: 500,
  /** A second: one caller's API writes, or a stranger's API calls; and a stranger's pages. Each is counted over `rateSeconds`. */
  callsASecond: 200,
  pagesASecond: 50,
  rateSeconds: 5,
  /** Characters in one answer from a connected registry. */
  registryAnswerLength: 128 * MEBIBYTE,
  /** Events in one request to validate them, and characters in one line of a file of events. */
  validatedEvents: 1000,
  eventLength: 4 * MEBIBYTE,
  /** Characters in the schemas of an export as xRegistry, whose manifest is one string. */
  manifestLength: 320 * MEBIBYTE,
  /** Rows that one seeding gives a hit list. */
  hitListRows: 20_000,
  /** Seconds that a probe may take, or listen for. */
  probeSeconds: 60,
  /** Characters in what is kept of one sample. */
  sampleLength: 256 * 1024,
  /** Seconds that a Kafka broker may take to accept a connection or answer one request, and to answer a whole round. */
  brokerSeconds: 15,
  roundSeconds: 90,
  /** Records in one conformance check, and their bytes. */
  conformanceRecords: 5000,
  conformanceBytes: 32 * MEBIBYTE,
  /** Bytes that one batch of records may unpack to. */
  batchSize: 64 * MEBIBYTE,
  /** Characters in a resource's name. */
  nameLength: 255,
  /** Characters in a comment or a proposal's description. */
  commentLength: 20_000,
  /** Wrong passwords for one account within `signInMinutes`. */
  signInAttempts: 10,
  signInMinutes: 5,
  /** Passwords that may wait to be checked. */
  signInsWaiting: 20,
  /** Seconds that requests under way get to finish, when the server is told to stop. */
  drainSeconds: 25,
} as const
