import { expect, test } from 'vitest'
import { fingerprintOf, layoutFreeText } from './identity'

// Stored fingerprints rest on these texts, so none of them may ever change.
test.each([
  ['avro', '\uFEFF{ "type" : "string" }', '"string"'],
  [
    'avro',
    `{"type": "record", "name": "A", "namespace": "n", "doc": "An é", "aliases": ["Z", "m.B"], "fields": [
      {"name": "a", "type": {"type": "long"}, "order": "ascending", "aliases": [], "default": 9223372036854775807},
      {"name": "b", "type": ["null", {"type": "array", "items": "A"}], "order": "ignore"}]}`,
    '{"aliases":["m.B","n.Z"],"doc":"An é","fields":[{"default":9223372036854775807,"name":"a","type":"long"},' +
      '{"name":"b","order":"ignore","type":["null",{"items":"n.A","type":"array"}]}],"name":"n.A","type":"record"}',
  ],
  ['avro', '{"type": "Unknown"}', '"Unknown"'],
  ['avro', '{"type": ', '{"type": '],
  ['json-schema', '{ "type": "string" }', '{"type":"string"}'],
  [
    'json-schema',
    '{"maximum": 18446744073709551615, "$ref": "missing.json", "10": 1.0, "9": [1e2], "__proto__": null}',
    '{"$ref":"missing.json","10":1,"9":[100],"__proto__":null,"maximum":18446744073709551615}',
  ],
  ['json-schema', '[ 1 ]', '[1]'],
  ['json-schema', ' ', ' '],
  ['json-structure', '{"type": "int32",\r\n "name": "A"}', '{"name":"A","type":"int32"}'],
  ['json-structure', '{,}', '{,}'],
  [
    'protobuf',
    'syntax="proto3";\r\n/** An\n * order. */\nmessage A{Missing a=1;// Gross\n}',
    'syntax = "proto3" ; // An order.\n message A { Missing a = 1 ; // Gross\n }',
  ],
  ['protobuf', 'message  {{', 'message { {'],
  ['protobuf', 'option  a = "open', 'option  a = "open'],
])('the layout-free text of %s %j', (format, text, expected) => {
  expect(layoutFreeText({ format, text })).toBe(expected)
})

test('a fingerprint covers the format, the text and the references', () => {
  const references = [{ name: 'n.B', schema: 'b', version: 2 }]
  expect(fingerprintOf({ format: 'avro', text: '[ "null", "n.B" ]', references })).toBe(
    '2120dde42c47eadc11ee64b5fabb655c59681385eb28ddaf603461a4aca6f77f',
  )
})
