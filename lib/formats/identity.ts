import { digestOf } from '@/lib/model/digest'
import type { SchemaContent } from '@/lib/model/schema-version'
import { FORMATS } from './formats'

/** The format's canonical form. Text that cannot be read stays as it is. */
export function layoutFreeText({ format, text }: Pick<SchemaContent, 'format' | 'text'>): string {
  return FORMATS[format].canonical(text) ?? text
}

/** Versions with the same fingerprint share an id within a registry context. */
export function fingerprintOf(content: SchemaContent): string {
  const { format, draft, references, metadata, ruleSet } = content
  return digestOf({ format, text: layoutFreeText(content), draft, references, metadata, ruleSet })
}
