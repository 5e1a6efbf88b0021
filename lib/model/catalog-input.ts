import type { Edit } from './edit'
import type { Finding, TextPosition } from './finding'
import type { Resource } from './resource'

/** A file as it was uploaded or read. Paths use forward slashes. */
export interface InputFile {
  path: string
  text: string
}

export interface FilePlace extends Partial<TextPosition> {
  file: string
  /** Into the file, where that is not laid out as the resource is. */
  pointer?: string
  /** The file holds a schema's text and nothing else. */
  isSchemaText?: true
}

/** A resource that was read from a file. */
export interface ReadResource extends Edit {
  resource: Resource
  /** It comes from a schema file that no catalog file names. */
  isBare?: true
  /** Where a pointer into the resource, or into its schema text, stands in the files. Slow: only findings ask. */
  locate(pointer: string, within: 'resource' | 'schema-text'): FilePlace
}

export interface CatalogInput {
  resources: ReadResource[]
  /** What could not be read, and flaws in what could. */
  findings: Finding[]
}
