import type { Keyword } from '../format'
import { keywordsAt, type KeywordRow } from '../keyword-rows'

const GUIDES = 'https://protobuf.dev/programming-guides/'

const KEYS: KeywordRow[] = [
  ['syntax', 'proto3/#simple', 'The first statement: "proto2" or "proto3". Without it, a file is proto2.'],
  ['edition', 'editions/', 'In place of syntax: "2023" or "2024". Features then set presence and encoding.'],
  ['package', 'proto3/#packages', 'Qualifies the names in this file. It is not on the wire.'],
  [
    'import',
    'proto3/#importing',
    'Makes the types of another file visible. With "public", also to importers of this one.',
  ],
  ['message', 'proto3/#simple', 'A set of numbered fields. The registry names a message by its position in the file.'],
  ['enum', 'proto3/#enum', 'Named numbers. The first is the default, and in proto3 must be 0.'],
  ['oneof', 'proto3/#oneof', 'Fields of which at most one is set.'],
  ['map', 'proto3/#maps', 'map<key, value>. On the wire it is a repeated message with a key and a value.'],
  ['repeated', 'proto3/#field-labels', 'A list of any length.'],
  ['optional', 'proto3/#field-labels', 'A reader can tell whether the field was set.'],
  [
    'required',
    'proto2/#field-labels',
    'proto2 only: a reader refuses a message without it, so it can never be removed.',
  ],
  ['reserved', 'proto3/#fieldreserved', 'Keeps the numbers or names of removed fields from being used again.'],
  ['option', 'proto3/#options', 'A setting for the file, message, enum or service around it.'],
  ['extensions', 'proto2/#extensions', 'Sets numbers aside for fields that are declared elsewhere.'],
  ['extend', 'proto2/#extensions', 'Declares fields of another message, or custom options.'],
  ['service', 'proto3/#services', 'A set of remote methods. Events do not depend on it.'],
  ['rpc', 'proto3/#services', 'A remote method, with its request and response.'],
  ['default', 'proto2/#default', 'A field option, not in proto3: what a reader takes an absent field to be.'],
  ['deprecated', 'proto3/#options', 'A field option: new code should not use it.'],
  ['json_name', 'json/', 'A field option: its key in JSON.'],
  ['allow_alias', 'proto3/#enum', 'An enum option: several names may share a number.'],
]

const SCALARS: [name: string, summary: string][] = [
  ['string', 'UTF-8 text. It can be read as bytes.'],
  ['bytes', 'Any bytes. JSON writes them in base64.'],
  ['bool', 'True or false.'],
  ['int32', 'A signed integer of 32 bits. It can be widened to int64.'],
  ['int64', 'A signed integer of 64 bits. JSON writes it as a string.'],
  ['uint32', 'An unsigned integer of 32 bits. It can be widened to uint64 or int64.'],
  ['uint64', 'An unsigned integer of 64 bits.'],
  ['sint32', 'A signed integer of 32 bits, short when negative. It cannot be read as int32.'],
  ['sint64', 'A signed integer of 64 bits, short when negative. It cannot be read as int64.'],
  ['fixed32', 'An unsigned integer, always in 4 bytes.'],
  ['fixed64', 'An unsigned integer, always in 8 bytes.'],
  ['sfixed32', 'A signed integer, always in 4 bytes.'],
  ['sfixed64', 'A signed integer, always in 8 bytes.'],
  ['float', 'A floating-point number of 32 bits. It cannot be read as double.'],
  ['double', 'A floating-point number of 64 bits.'],
]

export const keywords: Keyword[] = [
  ...keywordsAt('key', GUIDES, KEYS),
  ...keywordsAt(
    'value',
    GUIDES,
    SCALARS.map(([name, summary]) => [name, 'proto3/#scalar', summary]),
  ),
]
