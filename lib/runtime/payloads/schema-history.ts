import { parsedSchemaOf } from '@/lib/formats/formats'
import type { ProtoSchema } from '@/lib/formats/protobuf/types'
import type { ContractSchema, ContractVersion } from '@/lib/interchange/contract-terms'
import { invalid, NotInContract } from '../errors'
import type { ApprovedVersion } from './approved-version'
import { AvroVersion } from './avro-version'
import { JsonVersion } from './json-version'
import { ProtobufVersion } from './protobuf-version'

const CLASSES = {
  avro: AvroVersion,
  protobuf: ProtobufVersion,
  'json-schema': JsonVersion,
  'json-structure': JsonVersion,
}

/** The versions of one schema. Each is parsed when it is first used. */
export class SchemaHistory {
  private readonly opened = new Map<ContractVersion, ApprovedVersion>()
  private knownLatest?: ApprovedVersion

  constructor(readonly schema: ContractSchema) {}

  /** A version that may be written: by default the latest. */
  approved(number?: number): ApprovedVersion {
    if (number === undefined && this.knownLatest) return this.knownLatest
    const found = this.find(({ version, deleted }) => !deleted && version === (number ?? version))
    if (number === undefined) this.knownLatest = found
    if (found) return found
    throw new NotInContract([
      {
        pointer: '/data',
        message: `${this.schema.name} has no approved version${number === undefined ? '' : ` ${number}`}.`,
      },
    ])
  }

  /** The newest that matches. */
  find(matches: (version: ContractVersion) => boolean): ApprovedVersion | undefined {
    const terms = this.schema.versions.findLast(matches)
    return terms && this.open(terms)
  }

  open(terms: ContractVersion): ApprovedVersion {
    let version = this.opened.get(terms)
    if (version) return version
    const parsed = parsedSchemaOf(terms.source)
    const unusable = (why = ''): Error =>
      invalid('/data', `Nothing can be checked against version ${terms.version} of ${this.schema.name}. ${why}`)
    if (!parsed.usable) throw unusable(parsed.findings[0]?.message)
    if (terms.source.format === 'protobuf' && (parsed.schema as ProtoSchema).payloads.length === 0)
      throw unusable('It declares no message.')
    try {
      version = new CLASSES[terms.source.format](this.schema, terms, parsed)
    } catch (error) {
      throw unusable((error as Error).message)
    }
    this.opened.set(terms, version)
    return version
  }
}
