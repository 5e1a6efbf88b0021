import type { Explanation, Telling } from '../../format'
import { NEW_CHANNEL } from '../../wording'
import { typeLabel } from '../fields'
import { listValues, requirementOf } from '../requirements'
import { Kind } from '../shape'
import type { ShapeMismatch } from './mismatch'
import { quickFixesFor } from './quick-fixes'

type Of<Kind extends ShapeMismatch['kind']> = ShapeMismatch & { kind: Kind }

/** The pieces that every sentence is made of. */
interface Words extends Telling {
  subject: string
  /** Whether the reader is the new schema, which is the one that its author can edit. */
  isBackward: boolean
  when: string
  so: string
  hasAltnames: boolean
}

function keepingName(oldName: string, { hasAltnames }: Words): string {
  return hasAltnames
    ? `Keep the name on the wire with "altnames": {"json": "${oldName}"}`
    : `Keep the name "${oldName}"`
}

function missing({ name, known, renaming }: Of<'missing'>, words: Words): Explanation {
  const { subject, isBackward, when, so, reader } = words
  if (renaming) {
    const [from, to] = isBackward ? [renaming.written, name] : [name, renaming.written]
    const message = `"${from}" is renamed to "${to}", and ${reader} requires ${subject}, ${so}.`
    return { message, fix: `${keepingName(from, words)}, ${NEW_CHANNEL}` }
  }
  if (!isBackward) {
    const message = `${subject} is ${known ? 'no longer required' : 'removed'}, but ${reader} requires it${when}, ${so}.`
    return { message, fix: `Keep it as a required field, ${NEW_CHANNEL}` }
  }
  const message =
    known || when ? `${subject} is now required${when}, ${so}.` : `The new field ${subject} is required, ${so}.`
  return { message, fix: `Make it optional, ${NEW_CHANNEL}` }
}

function type({ kinds, readerShapes, writerShapes }: Of<'type'>, words: Words): Explanation {
  const { subject, isBackward, when, so } = words
  if (kinds === Kind.null) {
    const message = `${subject} may ${isBackward ? 'no longer' : 'now'} be null${when}, ${so}.`
    return {
      message,
      fix: `${isBackward ? 'Make it nullable' : 'Leave the field out instead of sending null'}, ${NEW_CHANNEL}`,
    }
  }
  const [written, read] = [typeLabel(writerShapes), typeLabel(readerShapes)]
  const [from, to] = isBackward ? [written, read] : [read, written]
  const change = from === to ? 'changes the kinds of value that it takes' : `changes from ${from} to ${to}`
  const message = `${subject} ${change}${when}, ${so}.`
  return { message, fix: `Keep the type ${from} and add a new field beside it, ${NEW_CHANNEL}` }
}

function rule({ rule: broken, holder, lost, writerParts }: Of<'rule'>, words: Words): Explanation {
  const { subject, isBackward, when, so, reader, writer } = words
  if (lost?.length) {
    const values = `the value${lost.length > 1 ? 's' : ''} ${listValues(lost, 'and')}`
    const fix = isBackward ? `Keep ${values}` : 'Move every consumer to a version that accepts it first'
    return {
      message: `${subject} ${isBackward ? 'loses' : 'gains'} ${values}${when}, ${so}.`,
      fix: `${fix}, ${NEW_CHANNEL}`,
    }
  }
  const requirement = `${requirementOf(holder, broken)}${when}`
  if (broken === 'overlap' && words.hasAltnames && !holder.node) {
    const message = `${subject} can hold several of the sets under "required" in ${reader}, which allows exactly one, ${so}.`
    return { message, fix: `Keep the required properties, ${NEW_CHANNEL}` }
  }
  if (broken === 'overlap') {
    const message = `${subject} can match several members of "oneOf" in ${reader}, which then refuses it.`
    return { message, fix: `Give each member a required property with its own "const", or use "anyOf".` }
  }
  if (broken === 'pattern' && !isBackward && writerParts.some(({ string }) => string?.pattern)) {
    const message = `The new pattern of ${subject} allows values that the old one does not${when}, ${so}.`
    return { message, fix: `Keep the pattern, ${NEW_CHANNEL}` }
  }
  if (isBackward)
    return {
      message: `${subject} must now ${requirement}, ${so}.`,
      fix: `Allow all that ${writer} allows, ${NEW_CHANNEL}`,
    }
  return { message: `${subject} no longer has to ${requirement}, ${so}.`, fix: `Keep that rule, ${NEW_CHANNEL}` }
}

function forbidden({ isOpen }: Of<'forbidden'>, words: Words): Explanation {
  const { subject, isBackward, so, reader, writer } = words
  if (isOpen) {
    const message = `In ${subject}, ${writer} allows further properties or items and ${reader} forbids them, ${so}.`
    return { message, fix: `${isBackward ? 'Keep allowing them' : 'Keep forbidding them'}, ${NEW_CHANNEL}` }
  }
  const message = isBackward
    ? `${subject} is no longer allowed, ${so}.`
    : `${subject} is new, and ${reader} does not allow it, so it cannot read events written with ${writer}.`
  const fix = isBackward ? 'Keep it as an optional field' : 'First publish a version that allows further properties'
  return { message, fix: `${fix}, ${NEW_CHANNEL}` }
}

function rejection(mismatch: ShapeMismatch, words: Words): Explanation | undefined {
  const { subject, isBackward, so, reader, writer } = words
  switch (mismatch.kind) {
    case 'missing':
      return missing(mismatch, words)
    case 'type':
      return type(mismatch, words)
    case 'rule':
      return rule(mismatch, words)
    case 'forbidden':
      return forbidden(mismatch, words)
    case 'undeclared':
      return {
        message: `${writer} lets producers send anything as ${subject}, and ${reader} restricts it, so it cannot read all of those events.`,
        fix: 'If producers send only what is listed, use "writers: declared" on an object without "additionalProperties".',
      }
    case 'variant':
      return {
        message: `${subject} ${isBackward ? 'can no longer' : 'can now'} be written ${mismatch.label ?? 'in one of its forms'}, ${so}.`,
        fix: `${isBackward ? 'Keep that alternative' : 'Move every consumer to a version that accepts it first'}, ${NEW_CHANNEL}`,
      }
    case 'refused':
      return {
        message: `${reader} cannot read some events written with ${writer}. ${mismatch.problem}`.trim(),
        fix: `Accept the example payload, ${NEW_CHANNEL}`,
      }
    default:
      return undefined
  }
}

function other(mismatch: ShapeMismatch, words: Words): Explanation {
  const { subject, isBackward, reader, writer } = words
  const newField = 'and put the new meaning in a new field.'
  switch (mismatch.kind) {
    case 'renamed': {
      const { written, read } = mismatch.renaming
      const [from, to] = isBackward ? [written, read] : [read, written]
      return {
        message: `"${from}" seems to be renamed to "${to}", so ${reader} never gets the value that ${writer} sends as "${written}".`,
        fix: `${keepingName(from, words)}. If the two are unrelated, remove one and add the other in separate versions.`,
      }
    }
    case 'unit':
    case 'currency':
      return {
        message: `${subject} is written in ${mismatch.written} by ${writer} and read in ${mismatch.read} by ${reader}, so the same number means another amount.`,
        fix: `Keep the ${mismatch.kind}, ${newField}`,
      }
    case 'representation':
      return {
        message: `${subject} has the ${mismatch.aspect} ${mismatch.written} in ${writer} and ${mismatch.read} in ${reader}, which takes the same value for something else.`,
        fix: `Keep the ${mismatch.aspect}, ${newField}`,
      }
    case 'unused':
      return {
        message: `Both schemas accept every payload, as their roots have no rules. What stands under "${mismatch.holder}" is not compared.`,
        fix: 'Compare the schema of the event itself, or point to it with "$ref" at the root.',
      }
    case 'default':
      return {
        message: `Where ${subject} is left out, ${writer} means ${JSON.stringify(mismatch.written)} and ${reader} reads ${JSON.stringify(mismatch.read)}.`,
        fix: 'Keep the default, and have producers send the new value.',
      }
    case 'swapped':
      return {
        message: `${subject} is written as [${mismatch.written.join(', ')}] by ${writer} and read as [${mismatch.read.join(', ')}] by ${reader}, so its values change places.`,
        fix: 'Keep the order of the elements.',
      }
    case 'order':
      return {
        message: `${subject} takes the first type that matches, so a value written as ${mismatch.written} by ${writer} is read as ${mismatch.read} by ${reader}.`,
        fix: 'Keep the order of the union.',
      }
    case 'digits':
      return {
        message: `${subject} has ${mismatch.written} in ${writer} and ${mismatch.read} in ${reader}, which loses digits.`,
        fix: 'Use a type that holds every digit.',
      }
    case 'bytes':
      return {
        message: `${subject} is binary in ${writer} and a string in ${reader}, which gets the encoded text instead of the bytes.`,
        fix: `Keep the type, ${newField}`,
      }
    case 'format':
    case 'encoding':
      return {
        message: `${subject} has the ${mismatch.kind} ${mismatch.read} in ${reader} and ${mismatch.written || 'none'} in ${writer}. That is only an annotation, but a consumer that relies on it may fail.`,
      }
    case 'added':
      return {
        message: `The optional field ${subject} is ${isBackward ? 'new' : 'removed'}. That is safe as long as producers on ${writer} send only the properties that it declares.`,
      }
    case 'undecided':
      return {
        message: `It cannot be decided whether ${reader} reads all events written with ${writer}, because of ${mismatch.construct}.`,
        fix: 'Leave that part as it was, or express it more simply.',
      }
    default:
      return { message: 'The comparison reached its work limit, so there may be more breaks than are listed.' }
  }
}

export function explain(mismatch: ShapeMismatch, telling: Telling, hasAltnames: boolean): Explanation {
  const name = mismatch.field ? `"${mismatch.field}"` : 'the payload'
  const words = {
    ...telling,
    hasAltnames,
    subject: mismatch.member && mismatch.kind !== 'forbidden' ? `${mismatch.member} ${name}` : name,
    isBackward: telling.direction === 'backward',
    when: mismatch.condition ? ` when ${mismatch.condition}` : '',
    so: `so ${telling.reader} cannot read events written with ${telling.writer}`,
  }
  const explanation = rejection(mismatch, words) ?? other(mismatch, words)
  if (mismatch.needsLatestDraft) {
    return {
      message: `${explanation.message} That holds in 2020-12, whose keywords the schema uses without naming a draft.`,
      fix: `${explanation.fix ?? ''} If those keywords are meant to be ignored, name draft-07 in "$schema".`.trim(),
    }
  }
  return { ...explanation, quickFixes: quickFixesFor(mismatch, telling, hasAltnames) }
}
