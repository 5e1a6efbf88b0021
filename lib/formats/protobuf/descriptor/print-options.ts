import { clone, getExtension, setExtension, type DescMessage, type Message, type Registry } from '@bufbuild/protobuf'
import { reflect, type ReflectMessage } from '@bufbuild/protobuf/reflect'
import { toText } from '@bufbuild/protobuf/txtpb'
import { FieldOptions_OptionRetention as Retention } from '@bufbuild/protobuf/wkt'

/** A map is written as one, and a compiler leaves no option uninterpreted. */
const UNPRINTED = /^(map_entry|uninterpreted_option)\b/

/** Compilers write a map's entries in any order. */
function sortMaps(message: ReflectMessage): void {
  for (const field of message.fields.filter((field) => message.isSet(field))) {
    if (field.fieldKind === 'message') sortMaps(message.get(field))
    if (field.fieldKind !== 'map') continue
    const map = message.get(field)
    const entries = [...map].sort(([a], [b]) => (String(a) < String(b) ? -1 : 1))
    map.clear()
    for (const [key, value] of entries) map.set(key, value)
  }
}

/** Prints the options of one file. Custom ones need the registry that declares them. */
export class OptionPrinter {
  /** Whether any options had fields that only a registry can name. */
  hasCustomOptions = false

  constructor(
    private readonly packageName: string,
    private readonly registry?: Registry,
  ) {}

  /** Each as `name = value`. */
  print(schema: DescMessage, options: Message | undefined): string[] {
    if (!options) return []
    const text = toText(schema, this.normalised(schema, options), { registry: this.registry })
    this.hasCustomOptions ||= text !== toText(schema, options, { printUnknownFields: true })
    // The text format indents nested values, and escapes the line breaks in strings.
    return text
      .split(/\n(?![ }])/)
      .filter((entry) => entry !== '' && !UNPRINTED.test(entry))
      .map((entry) =>
        entry
          .replace(/\n */g, ' ')
          .replace(
            /^(?:\[(.*?)\]|(\w+)):/,
            (_, custom?: string, name?: string) => `${name ?? this.customName(custom ?? '')} =`,
          ),
      )
  }

  private normalised(schema: DescMessage, options: Message): Message {
    const copy = clone(schema, options)
    for (const number of new Set(options.$unknown?.map(({ no }) => no))) {
      const extension = this.registry?.getExtensionFor(schema, number)
      if (extension?.proto.options?.retention === Retention.RETENTION_SOURCE) {
        // Generated code does not hold these.
        copy.$unknown = copy.$unknown?.filter(({ no }) => no !== number)
      } else if (extension?.fieldKind === 'message' && !extension.message.typeName.startsWith('google.protobuf.')) {
        const value = getExtension(copy, extension) as Message
        sortMaps(reflect(extension.message, value))
        setExtension(copy, extension, value)
      }
    }
    return copy
  }

  /** Inside the package `io.confluent`, `confluent.field_meta` would be sought there. */
  private customName(fullName: string): string {
    const [first = ''] = fullName.split('.', 1)
    return this.packageName.split('.').includes(first, 1) ? `(.${fullName})` : `(${fullName})`
  }
}
