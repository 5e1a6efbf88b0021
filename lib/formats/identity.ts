import { digestOf } from '@/lib/model/digest'
import type { SchemaContent } from '@/lib/model/schema-version'
import { plainForm } from './avro/plain-form'
import { canonicalJson, parseJson } from './json-text'
import { canonicalText } from './protobuf/text'
import { ProtoSyntaxError } from './protobuf/tokens'

/** Equal for texts that differ only in layout. It needs no references, and text that cannot be read stays as it is. */
export function layoutFreeText({ format, text }: Pick<SchemaContent, 'format' | 'text'>): string {
  if (format !== 'protobuf') {
    const document = parseJson(text)
    if (document.problem) return text
    return canonicalJson(format === 'avro' ? { ...document, value: plainForm(document.value) } : document)
  }
  try {
    return canonicalText(text)
  } catch (error) {
    if (error instanceof ProtoSyntaxError) return text
    throw error
  }
}

/** Versions with the same fingerprint share an id within a registry context. */
export function fingerprintOf(content: SchemaContent): string {
  const { format, draft, references, metadata, ruleSet } = content
  return digestOf({ format, text: layoutFreeText(content), draft, references, metadata, ruleSet })
}
