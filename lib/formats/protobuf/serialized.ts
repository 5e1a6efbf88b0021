// Several clients send and ask for a Protobuf schema as its descriptor, in base64.

import { fromBinary, toBinary } from '@bufbuild/protobuf'
import { base64Decode, base64Encode } from '@bufbuild/protobuf/wire'
import { type DescriptorProto, FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt'
import type { SchemaSource } from '../format'
import { printDescriptor } from './descriptor/print-descriptor'
import { toDescriptor } from './descriptor/to-descriptor'

/** A subject has no file name, and clients put their own in its place. */
const FILE_NAME = 'default'

/** No .proto file can be written in base64's alphabet alone. */
export function isSerialized(text: string): boolean {
  return text.length > 0 && !/[^A-Za-z0-9+/=]/.test(text)
}

export function textOfSerialized(serialized: string, references: Record<string, string>): string {
  return printDescriptor(fromBinary(FileDescriptorProtoSchema, base64Decode(serialized)), references)
}

export function serialize(source: SchemaSource): string {
  return base64Encode(toBinary(FileDescriptorProtoSchema, toDescriptor(source, FILE_NAME)))
}

/** The order of messages stays, since records name their message by its position. */
function sortFields(messages: DescriptorProto[]): void {
  for (const { field, nestedType } of messages) {
    field.sort((first, second) => first.number - second.number)
    sortFields(nestedType)
  }
}

/** What a text declares, without its comments and its way of naming types. Absent for one that is invalid. */
export function declarationsOf(source: SchemaSource, isSorted: boolean): string | undefined {
  try {
    const file = toDescriptor(source, FILE_NAME)
    if (isSorted) sortFields(file.messageType)
    if (isSorted && file.publicDependency.length + file.weakDependency.length === 0) file.dependency.sort()
    return printDescriptor(file, source.references)
  } catch {
    return undefined
  }
}
