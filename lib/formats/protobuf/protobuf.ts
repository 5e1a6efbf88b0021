import type { Format } from '../format'
import { descriptionOf, tagsIn } from './annotations'
import { canRead } from './can-read'
import { explain } from './explain'
import { listFields } from './fields'
import type { ProtoMismatch } from './mismatch'
import { parseProtobuf } from './parse'
import { attempt, Samples } from './samples'
import { canonicalText, locateInProto } from './text'
import type { ProtoSchema } from './types'
import { validateMessage } from './validate'

export const protobuf: Format<ProtoSchema, ProtoMismatch> = {
  parse: parseProtobuf,
  locate: locateInProto,
  fields: listFields,
  describe: ({ file, payloads: [event] }) => event && descriptionOf(file, event),
  tags: ({ payloads: [event] }) => tagsIn(event?.options ?? []),
  canRead,
  explain,
  validate: ({ payloads: [event] }, payload) =>
    event ? validateMessage(event, payload) : [{ pointer: '', message: 'The schema declares no message.' }],
  example: ({ payloads: [event] }) => event && attempt(() => new Samples().full(event)),
  canonical: canonicalText,
}
