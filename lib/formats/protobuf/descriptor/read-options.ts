import {
  create,
  mergeFromBinary,
  toBinary,
  type DescMessage,
  type MessageShape,
  type Registry,
} from '@bufbuild/protobuf'
import { fromText } from '@bufbuild/protobuf/txtpb'
import type { Option, OptionStatement, ProtoFile } from '../types'
import { valueText } from './constants'

/** These are written as options, but a descriptor keeps them on the field itself. */
const FIELD_ATTRIBUTES = ['default', 'json_name']

/** Turns the options of one file into messages. Custom ones need the registry that declares them. */
export class OptionReader {
  /** Whether an option was left out, as its name or value is not known. */
  isIncomplete = false

  constructor(
    private readonly file: ProtoFile,
    private readonly registry?: Registry,
  ) {}

  read<Schema extends DescMessage>(
    schema: Schema,
    options: readonly Option[],
    scope: string,
  ): MessageShape<Schema> | undefined {
    if (options.length === 0) return undefined
    let message: MessageShape<Schema> | undefined
    for (const statement of new Set(options.map((option) => option.statement))) {
      if (FIELD_ATTRIBUTES.includes(statement.name)) continue
      try {
        const part = toBinary(schema, fromText(schema, this.textOf(statement, scope), { registry: this.registry }))
        message = mergeFromBinary(schema, message ?? create(schema), part)
      } catch {
        this.isIncomplete = true
      }
    }
    return message
  }

  /** `(meta).doc = "x"` is `[shop.meta] { doc: "x" }` in the text format. */
  private textOf(statement: OptionStatement, scope: string): string {
    const keys = (statement.name.match(/\(.*?\)|\w+/g) ?? []).map((part) =>
      part.startsWith('(') ? `[${this.extensionName(part.slice(1, -1), scope)}]` : part,
    )
    return `${keys.join(' { ')}: ${valueText(this.file, statement)}${' }'.repeat(keys.length - 1)}`
  }

  private extensionName(name: string, scope: string): string {
    for (const outer = scope.split('.'); outer.length > 0; outer.pop()) {
      const found = this.registry?.getExtension([...outer, name].join('.'))
      if (found) return found.typeName
    }
    return name
  }
}
