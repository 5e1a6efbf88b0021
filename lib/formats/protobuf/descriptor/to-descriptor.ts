import type { FileDescriptorProto } from '@bufbuild/protobuf/wkt'
import type { SchemaSource } from '../../format'
import { parseProtobuf } from '../parse'
import { describeFile } from './describe-file'
import { registryOf } from './file-registry'
import { OptionReader } from './read-options'

/** What `protoc` makes of a text, without comments or the options that nothing declares. Throws for a broken text. */
export function toDescriptor(source: SchemaSource, fileName: string): FileDescriptorProto {
  const { schema, problems } = parseProtobuf(source)
  if (!schema) throw new Error(problems[0]?.message)
  const { file } = schema
  const standard = new OptionReader(file)
  const descriptor = describeFile(file, fileName, standard)
  return standard.isIncomplete ? describeFile(file, fileName, new OptionReader(file, registryOf(file))) : descriptor
}
