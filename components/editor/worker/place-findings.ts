import { isMap, parseDocument } from 'yaml'
import { intoLayoutOf } from '@/lib/formats/lay-out'
import { resourceFromYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import type { Finding, QuickFix } from '@/lib/model/finding'
import { toPointer } from '@/lib/model/json'
import { keyOf } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import type { EditorFinding, Texts } from '../documents'

function dropTag(yaml: string, path: string): QuickFix {
  const document = parseDocument(yaml)
  const tags = document.get('tags')
  if (isMap(tags) && tags.items.length > 1) tags.delete(path)
  else document.delete('tags')
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: false })
  return { title: `Drop the tag on "${path}"`, edits: [{ offset: 0, length: yaml.length, text }] }
}

function fixesFor({ rule, pointer }: Finding, resource: Resource | undefined, yaml: string): QuickFix[] | undefined {
  if (rule !== 'catalog/references' || resource?.kind !== 'Schema') return undefined
  const path = Object.keys(resource.tags ?? {}).find((tagged) => toPointer(['tags', tagged]) === pointer)
  return path === undefined ? undefined : [dropTag(yaml, path)]
}

/** The text that was checked is the typed one, or the single line that it was laid out from. */
export function intoTyped(checked?: string, typed?: string): (finding: EditorFinding) => EditorFinding {
  return checked === undefined || checked === typed ? (finding) => finding : intoLayoutOf(checked)
}

/** Finds where the server's findings stand in what was typed. Those on other resources are left without a place. */
export function placeFindings({
  texts,
  sent,
  findings,
}: {
  texts: Texts
  sent?: string
  findings: Finding[]
}): EditorFinding[] {
  const documents = (['yaml', 'plan'] as const).map((id) => {
    const yaml = texts[id] ?? ''
    return { id, yaml, ...resourceFromYaml(yaml, { schemaText: texts.text }) }
  })
  const inTypedText = intoTyped(sent, texts.text)
  return findings.map((finding) => {
    const own = documents.find(({ resource }) => resource && keyOf(resource) === finding.resource)
    if (!own) return finding
    const { resource: _, ...told } = finding
    if (finding.within) return inTypedText({ ...told, document: 'text' })
    const quickFixes = fixesFor(finding, own.resource, own.yaml)
    return { ...told, ...own.locate(finding.pointer ?? ''), quickFixes, document: own.id }
  })
}
