import type { CheckedFiles, FilesToCheck } from '@/lib/interchange/check-files'
import { isSame } from '@/lib/model/digest'
import { effectiveEdits } from '@/lib/model/edit'
import type { Finding } from '@/lib/model/finding'
import { carryOver } from '@/lib/review/rebase'
import type { Call } from '../use-case'

function identityOf({ rule, resource, pointer }: Finding): string {
  return JSON.stringify([rule, resource, pointer])
}

/** A merged resource is in no file, so a finding on it takes the place that the branch's own text gave it. */
function placedAs(findings: Finding[], placed: Finding[]): Finding[] {
  const places = new Map(placed.map((finding) => [identityOf(finding), finding]))
  return findings.map((finding) => {
    const { file, line, column, endLine, endColumn } = places.get(identityOf(finding)) ?? {}
    return { ...finding, file, line, column, endLine, endColumn }
  })
}

/** Checks files against the catalog. What a branch did not itself change stays as published, however old its base is. */
export async function checkBranch(input: FilesToCheck, { engine, snapshot: { catalog } }: Call): Promise<CheckedFiles> {
  const checked = await engine.run('checkFiles', input)
  if (!input.baseFiles || !checked.edits.some(({ key, resource }) => resource && catalog.byKey(key))) return checked

  const { edits: behind } = await engine.run('checkFiles', { files: input.baseFiles })
  const bases = new Map(behind.map(({ key, resource }) => [key, resource]))
  const merged = carryOver(catalog, checked.edits, (key) => bases.get(key))
  if (isSame(merged, checked.edits)) return checked

  const edits = effectiveEdits(catalog, merged)
  const assessment = await engine.run('assess', { edits, now: new Date() })
  const introduced = assessment.findings.filter(({ status }) => status !== 'baseline')
  const ofReading = checked.findings.filter(({ rule }) => /^(file|asyncapi|xregistry)\//.test(rule))
  return { ...checked, edits, assessment, findings: [...ofReading, ...placedAs(introduced, checked.findings)] }
}
