import { CheckCompiler, code, either, type Code, type CompiledCheck } from '../check-compiler'
import type { AvroType, Branch, UnionType } from './types'
import { fitsScalar, isHolder, markedBranch } from './values'

/** The commonest values of the commonest types. */
const INLINE: Partial<Record<Branch['kind'], Code>> = {
  null: code`x === null`,
  string: code`typeof x === 'string'`,
  boolean: code`typeof x === 'boolean'`,
  int: code`typeof x === 'number' && x === (x | 0)`,
  long: code`Number.isSafeInteger(x)`,
  float: code`typeof x === 'number'`,
  double: code`typeof x === 'number'`,
}

export function compileAvroCheck(root: AvroType): CompiledCheck {
  const compiler = new CheckCompiler()

  const unionTest = (union: UnionType): Code => {
    const holders = union.branches.filter(isHolder)
    const objects = holders.filter(({ kind }) => kind !== 'array')
    const tests = union.branches.filter((branch) => !objects.some((object) => object === branch)).map(testOf)
    // Only one branch may be tried in depth, or nested unions would multiply the work.
    const [object, rival] = objects
    if (!object || rival) return either(tests)
    const canLookMarked = object.kind !== 'record' || object.fields.some(({ name }) => union.branchesByKey.has(name))
    const isUnmarked = canLookMarked ? compiler.ask((value) => !markedBranch(union, value)) : code`true`
    return either([...tests, code`${testOf(object)} && ${isUnmarked}`])
  }

  const testOf = (type: AvroType): Code => {
    switch (type.kind) {
      case 'union':
        return unionTest(type)
      case 'enum':
        return compiler.among(type.symbols)
      case 'array':
        return compiler.list(type, () => testOf(type.items))
      case 'map':
        return compiler.record(type, () => ({ members: [], others: testOf(type.items) }))
      case 'record':
        return compiler.record(type, () => ({
          members: type.fields.map((field) => ({
            name: field.name,
            isRequired: field.default === undefined,
            test: testOf(field.type),
          })),
        }))
      default: {
        const inline = INLINE[type.kind]
        if (inline && !type.logical && type.kind !== 'long') return code`(${inline})`
        return either([inline ?? code`false`, code`${compiler.constant(fitsScalar)}(${compiler.constant(type)}, x)`])
      }
    }
  }
  return compiler.compile(testOf(root))
}
