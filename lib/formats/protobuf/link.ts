import { outerName } from '@/lib/model/dotted-names'
import { nearestName } from '../problems'
import type { FileProblems } from './file-problems'
import { SCALARS } from './scalars'
import {
  fullNameOf,
  optionOf,
  type Enum,
  type Field,
  type Message,
  type ProtoFile,
  type Scope,
  type Span,
} from './types'

/** An edition's feature, as set on a declaration or the nearest scope around it. */
function featureOf(holder: Field | Enum | Scope, name: string): string | undefined {
  const outer = 'scope' in holder ? holder.scope : holder.kind === 'file' ? undefined : holder.parent
  return optionOf(holder, name)?.value ?? (outer && featureOf(outer, name))
}

/** Resolves the type names of files, which are added after those that they import. */
export class Linker {
  /** Whether a name could not be resolved, for which a missing import may be to blame. */
  hasUnknownType = false
  private readonly definitions = new Map<string, Message | Enum>()
  private readonly packages = new Set<string>()

  constructor(private readonly problems: FileProblems) {}

  declare(file: ProtoFile): void {
    for (let name = file.package; name; name = outerName(name)) this.packages.add(name)
    for (const definition of file.definitions) {
      const name = fullNameOf(definition)
      if (this.definitions.has(name)) this.problems.fatal(file, definition, `"${name}" is defined twice.`)
      else this.definitions.set(name, definition)
    }
  }

  /** `visible` is the file itself, its imports, and what those import publicly. */
  link(file: ProtoFile, visible: Set<ProtoFile>): void {
    const resolve = (name: string, scope: Scope, span: Span): Message | Enum | undefined => {
      const found = this.lookUp(name, fullNameOf(scope))
      if (!found) this.unknownType(file, span, name)
      else if (!visible.has(found.file)) {
        const fix = found.file.reference && `Import "${found.file.reference}".`
        this.problems.error(file, span, `"${name}" is defined in a file that this one does not import.`, fix)
      }
      return found
    }
    const linkField = (field: Field): void => {
      field.type = SCALARS.get(field.typeName) ?? resolve(field.typeName, field.scope, field) ?? field.type
      field.required = field.label === 'required'
      field.delimited = field.form === 'group'
      const isPlain = !field.label && !field.oneof && !field.extendee && field.type.kind !== 'message'
      field.omitsZero =
        isPlain && (file.syntax === 'proto3' || featureOf(field, 'features.field_presence') === 'IMPLICIT')
      if (file.syntax !== 'editions' || (field.scope.kind === 'message' && field.scope.isMapEntry)) return
      field.required = optionOf(field, 'features.field_presence')?.value === 'LEGACY_REQUIRED'
      const isMessage = field.type.kind === 'message' && field.form !== 'map'
      field.delimited = isMessage && featureOf(field, 'features.message_encoding') === 'DELIMITED'
    }
    const linkExtension = (field: Field): void => {
      linkField(field)
      const extendee = resolve(field.extendee ?? '', field.scope, field)
      if (extendee?.kind === 'enum') return this.problems.error(file, field, 'Only a message can be extended.')
      field.extended = extendee
      // Well-known files are shared by all schemas. Extending them declares an option, which no event carries.
      if (extendee && !extendee.file.isWellKnown) extendee.fields.push(field)
    }

    for (const definition of file.definitions) {
      if (definition.kind === 'message') definition.fields.forEach(linkField)
      else definition.closed = file.syntax === 'proto2' || featureOf(definition, 'features.enum_type') === 'CLOSED'
    }
    for (const scope of [file, ...file.definitions]) if (scope.kind !== 'enum') scope.extensions.forEach(linkExtension)
    for (const method of file.services.flatMap(({ methods }) => methods)) {
      method.types = method.typeNames.map((name) => resolve(name, file, method))
      for (const [side, type] of method.types.entries()) if (type) method.typeNames[side] = type.localName
    }
  }

  /** The first part of a name is sought from the innermost scope outwards, and the rest only where that is found. */
  private lookUp(name: string, scope: string): Message | Enum | undefined {
    if (name.startsWith('.')) return this.definitions.get(name.slice(1))
    const [first] = name.split('.', 1)
    for (let outer = scope; outer; outer = outerName(outer)) {
      const start = `${outer}.${first}`
      if (this.definitions.has(start) || (first !== name && this.packages.has(start))) {
        return this.definitions.get(`${outer}.${name}`)
      }
    }
    return this.definitions.get(name)
  }

  private unknownType(file: ProtoFile, span: Span, name: string): void {
    this.hasUnknownType = true
    const known = this.problems.all.hasRoom ? [...SCALARS.keys(), ...file.definitions.map((type) => type.name)] : []
    const meant =
      name === 'int' ? 'int32' : name === 'long' ? 'int64' : name === 'boolean' ? 'bool' : nearestName(name, known)
    const fix = meant && meant !== name ? `Write "${meant}".` : 'Define it, or import the file that does.'
    this.problems.fatal(file, span, `The type "${name}" is not defined.`, fix)
  }
}
