// Kafka Connect's converters say what a number means in a name of their own: "connect.name" in Avro, and "title" in
// JSON Schema. Debezium's types have no other mark, so a column whose precision changes shows only there.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'

const LOGICAL_TYPES = new Map<Json | undefined, string>([
  ['org.apache.kafka.connect.data.Date', 'date'],
  ['org.apache.kafka.connect.data.Time', 'time-millis'],
  ['org.apache.kafka.connect.data.Timestamp', 'timestamp-millis'],
  ['org.apache.kafka.connect.data.Decimal', 'decimal'],
  ['io.debezium.time.Date', 'date'],
  ['io.debezium.time.Time', 'time-millis'],
  ['io.debezium.time.MicroTime', 'time-micros'],
  ['io.debezium.time.NanoTime', 'time-nanos'],
  ['io.debezium.time.Timestamp', 'timestamp-millis'],
  ['io.debezium.time.MicroTimestamp', 'timestamp-micros'],
  ['io.debezium.time.NanoTimestamp', 'timestamp-nanos'],
])
/** What Connect's Avro converter writes for a decimal that states none. */
const DEFAULT_PRECISION = 64

/** The name that Avro has for one of Connect's types. */
export function connectType(name: Json | undefined): string | undefined {
  return LOGICAL_TYPES.get(name)
}

/** A Connect decimal's parameters, as Avro's own attributes. */
export function connectDecimal({ 'connect.parameters': parameters }: JsonObject): JsonObject {
  const { scale = 0, 'connect.decimal.precision': precision = DEFAULT_PRECISION } = isJsonObject(parameters)
    ? parameters
    : {}
  return { scale: Number(scale), precision: Number(precision) }
}
