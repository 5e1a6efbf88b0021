import { create, createFileRegistry, type DescFile, type FileRegistry } from '@bufbuild/protobuf'
import * as wkt from '@bufbuild/protobuf/wkt'
import type { ProtoFile } from '../types'
import { describeFile } from './describe-file'
import { OptionReader } from './read-options'

/** The parser knows only the wire shapes of Protobuf's own files. These are whole. */
const STANDARD_FILES = new Map<string, DescFile>(
  [
    wkt.file_google_protobuf_any,
    wkt.file_google_protobuf_api,
    wkt.file_google_protobuf_cpp_features,
    wkt.file_google_protobuf_descriptor,
    wkt.file_google_protobuf_duration,
    wkt.file_google_protobuf_empty,
    wkt.file_google_protobuf_field_mask,
    wkt.file_google_protobuf_go_features,
    wkt.file_google_protobuf_java_features,
    wkt.file_google_protobuf_source_context,
    wkt.file_google_protobuf_struct,
    wkt.file_google_protobuf_timestamp,
    wkt.file_google_protobuf_type,
    wkt.file_google_protobuf_wrappers,
  ].map((file) => [file.proto.name, file]),
)

/** The types of a linked file and of all that it imports, for encoding with protobuf-es. */
export function registryOf(root: ProtoFile): FileRegistry {
  const files = new Map<string, ProtoFile | undefined>()
  const describe = (file: ProtoFile, name: string): wkt.FileDescriptorProto => {
    for (const { path, file: imported } of file.imports) files.set(path, imported)
    const descriptor = describeFile(file, name, new OptionReader(file))
    descriptor.dependency.push(...descriptor.optionDependency)
    return descriptor
  }
  return createFileRegistry(describe(root, '(schema)'), (name) => {
    const file = files.get(name)
    // An import that is missing was not needed, or the file would not have linked.
    return STANDARD_FILES.get(name) ?? (file ? describe(file, name) : create(wkt.FileDescriptorProtoSchema, { name }))
  })
}
