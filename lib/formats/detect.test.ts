import { expect, test } from 'vitest'
import { detectFormat } from './detect'

test.each([
  ['ORDER.AVSC', '', 'avro'],
  ['order.Proto', '', 'protobuf'],
  ['order.json', '\uFEFF{"type": "record", "name": "R", "fields": []}', 'avro'],
  ['order.json', '["null", {"type": "enum"}]', 'avro'],
  ['order.json', '{"type": "record", "name": ', 'avro'],
  ['order.json', '{"$schema": "https://json-structure.org/meta/core/v0/#", "type": "map"}', 'json-structure'],
  ['order.json', '{"type": "object"}', 'json-schema'],
  ['order.json', '{"type": "array", "items": {"type": "string"}}', 'json-schema'],
  ['/dev/fd/63', '// An order.\nsyntax = "proto3";', 'protobuf'],
  ['package.json', '{"name": "shop", "type": "module"}', undefined],
  ['api.json', '{"asyncapi": "3.0.0", "definitions": {}}', undefined],
  ['catalog.yaml', 'text: |\n  syntax = "proto3";', undefined],
])('%s with %j is %s', (name, text, format) => expect(detectFormat(name, text)).toBe(format))
