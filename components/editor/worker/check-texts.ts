import { diffFields, type FieldChange } from '@/lib/formats/field-changes'
import { compareWithHistory, type Evolution } from '@/lib/formats/history'
import { inspectSchema } from '@/lib/formats/inspect'
import { laidOut } from '@/lib/formats/lay-out'
import { resourceFromYaml } from '@/lib/interchange/catalog-files/resource-yaml'
import { isSame } from '@/lib/model/digest'
import { type Finding, isBlocking } from '@/lib/model/finding'
import type { Kind } from '@/lib/model/keys'
import type { Resource } from '@/lib/model/resource'
import type { DocumentId, EditorFinding, History, Texts } from '../documents'
import { intoTyped } from './place-findings'

export interface CheckRequest {
  texts: Texts
  kind: Kind
  /** Absent for a new resource, which may take any. */
  name?: string
  /** The schema's text as it is stored. It is shown laid out, and is sent back as it was until it is edited. */
  stored?: string
}

export interface LocalCheck {
  /** The resource, and then its plan. Absent while a text cannot be read as what it should be. */
  resources?: [Resource, ...Resource[]]
  findings: EditorFinding[]
  schema?: Pick<Evolution, 'versions' | 'rollout'> & { isUsable: boolean; fields: FieldChange[] }
}

function read(
  document: DocumentId,
  yaml: string,
  { kind, name }: Pick<CheckRequest, 'kind' | 'name'>,
  schemaText?: string,
): { resource?: Resource; findings: EditorFinding[] } {
  const { resource, findings, locate } = resourceFromYaml(yaml, { schemaText })
  const refuse = (pointer: string, message: string, fix: string): { findings: EditorFinding[] } => ({
    findings: [{ rule: 'file/invalid-resource', severity: 'error', message, fix, document, ...locate(pointer) }],
  })
  if (resource && resource.kind !== kind) {
    return refuse('/kind', `The kind cannot be changed here: it is ${kind}.`, `Write "kind: ${kind}".`)
  }
  if (resource && name !== undefined && resource.name !== name) {
    const fix = `Keep the name ${name}. To replace it, add a new one and then propose removing this one.`
    return refuse('/name', 'The name cannot be changed, since other resources and running clients go by it.', fix)
  }
  if (resource?.kind === 'Schema' && resource.text !== schemaText) {
    return refuse('/text', "The schema's text is edited on its own tab.", 'Remove "text" from the settings.')
  }
  return { resource, findings: findings.map((finding) => ({ ...finding, document })) }
}

function checkSchema(text: string, { source: settings, ...binding }: History): Omit<LocalCheck, 'resources'> {
  const source = { ...settings, text }
  const latest = binding.history.at(-1)?.source
  // What is published already makes no new version, so it answers to no earlier one.
  const history = text === latest?.text && isSame(source, latest) ? [] : binding.history
  const { findings, versions, rollout } = compareWithHistory({ ...binding, source, history })
  const inspected = inspectSchema(source)
  const published = latest && inspectSchema(latest)
  const oldFlaws = new Set(published?.findings.map(({ message }) => message))
  const judged = (finding: Finding): Finding =>
    isBlocking(finding) && oldFlaws.has(finding.message)
      ? { ...finding, severity: 'warning', status: 'baseline' }
      : finding
  const fields = inspected.usable ? diffFields(published?.fields ?? [], inspected.fields) : []
  return {
    findings: findings.map((finding) => ({ ...judged(finding), document: 'text' })),
    schema: { isUsable: inspected.usable, versions, rollout, fields },
  }
}

/** All that can be said of a draft without the catalog. */
export function checkTexts(
  { texts: { yaml, text: typed, plan }, stored, ...identity }: CheckRequest,
  history?: History,
): LocalCheck {
  const text = stored !== undefined && typed === laidOut(stored) ? stored : typed
  const own = read('yaml', yaml, identity, text)
  const planned = plan === undefined ? undefined : read('plan', plan, { kind: 'MigrationPlan' })
  const compared = text === undefined || !history ? undefined : checkSchema(text, history)
  const plans = planned ? planned.resource && [planned.resource] : []
  return {
    resources: own.resource && plans && [own.resource, ...plans],
    findings: [
      ...(compared?.findings ?? []).map(intoTyped(text, typed)),
      ...own.findings,
      ...(planned?.findings ?? []),
    ],
    schema: compared?.schema,
  }
}
