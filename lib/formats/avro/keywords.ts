import type { Keyword } from '../format'
import { keywordsAt, type KeywordRow } from '../keyword-rows'

const SPECIFICATION = 'https://avro.apache.org/docs/1.12.0/specification/#'

const KEYS: KeywordRow[] = [
  ['type', 'schema-declaration', 'A primitive, the name of a defined type, a definition, or an array for a union.'],
  ['name', 'names', 'Letters, digits and "_". Readers match fields and types by name.'],
  ['namespace', 'names', 'Qualifies the name, and is inherited by the types defined inside.'],
  ['doc', 'schema-record', 'What it means. The catalog shows and searches this text.'],
  ['aliases', 'aliases', 'Earlier names. A reader uses its own aliases to read data written under them.'],
  ['fields', 'schema-record', 'The fields of a record, in the order in which they are written.'],
  ['default', 'schema-resolution', 'What a reader takes for a field that the writer lacks, or an unknown enum symbol.'],
  ['order', 'sort-order', 'How the field counts when records are sorted: ascending, descending or ignore.'],
  ['symbols', 'enums', 'The values of an enum, each a valid name.'],
  ['items', 'arrays', 'The type of the items of an array.'],
  ['values', 'maps', 'The type of the values of a map. Its keys are strings.'],
  ['size', 'fixed', 'The number of bytes in every value of a fixed type.'],
  ['logicalType', 'logical-types', 'What the underlying type stands for. It goes inside the type, not on the field.'],
  ['precision', 'decimal', 'The most digits that a decimal has.'],
  ['scale', 'decimal', 'How many digits of a decimal follow the point. The default is 0.'],
  ['unit', 'schema-declaration', 'Metadata: the unit of a number. evseal reports a change to it.'],
  ['confluent:tags', 'schema-declaration', 'Metadata: tags such as PII, which protect the field.'],
]

const VALUES: KeywordRow[] = [
  ['null', 'primitive-types', 'No value. In a union, it makes a field nullable.'],
  ['boolean', 'primitive-types', 'True or false.'],
  ['int', 'primitive-types', 'A signed integer of 32 bits. It can be read as long, float or double.'],
  ['long', 'primitive-types', 'A signed integer of 64 bits.'],
  ['float', 'primitive-types', 'A floating-point number of 32 bits, with about 7 digits.'],
  ['double', 'primitive-types', 'A floating-point number of 64 bits, with about 16 digits.'],
  ['bytes', 'primitive-types', 'Any number of bytes.'],
  ['string', 'primitive-types', 'Unicode text.'],
  ['record', 'schema-record', 'A named list of fields.'],
  ['enum', 'enums', 'One of a list of symbols. Give it a default, so that symbols can be added later.'],
  ['array', 'arrays', 'A list of items of one type.'],
  ['map', 'maps', 'Values of one type, under string keys.'],
  ['fixed', 'fixed', 'A named, exact number of bytes.'],
  ['decimal', 'decimal', 'On bytes or fixed: an exact number with a precision and a scale.'],
  ['big-decimal', 'decimal', 'On bytes: an exact number that carries its own scale.'],
  ['uuid', 'uuid', 'On string, or fixed of size 16: a UUID.'],
  ['date', 'date', 'On int: days since 1970-01-01.'],
  ['time-millis', 'logical-types', 'On int: milliseconds after midnight.'],
  ['time-micros', 'logical-types', 'On long: microseconds after midnight.'],
  ['timestamp-millis', 'timestamps', 'On long: milliseconds since 1970-01-01 UTC.'],
  ['timestamp-micros', 'timestamps', 'On long: microseconds since 1970-01-01 UTC.'],
  ['timestamp-nanos', 'timestamps', 'On long: nanoseconds since 1970-01-01 UTC.'],
  ['local-timestamp-millis', 'logical-types', 'On long: a date and time with no zone, in milliseconds.'],
  ['local-timestamp-micros', 'logical-types', 'On long: a date and time with no zone, in microseconds.'],
  ['local-timestamp-nanos', 'logical-types', 'On long: a date and time with no zone, in nanoseconds.'],
  ['duration', 'duration', 'On fixed of size 12: months, days and milliseconds.'],
]

export const keywords: Keyword[] = [
  ...keywordsAt('key', SPECIFICATION, KEYS),
  ...keywordsAt('value', SPECIFICATION, VALUES),
]
