import { describeFieldChange } from '@/lib/formats/describe-field-change'
import type { OfflineCheck } from '@/lib/interchange/check-offline'
import type { Finding } from '@/lib/model/finding'
import { RULES_BY_ID } from '@/lib/rules/packs'
import { describeCounts, describeFindings } from './output'
import { printFindings } from './print-findings'

export type CheckReport = OfflineCheck

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_IN_A_COMMENT = 30

function detailsOf(finding: Finding): string {
  return printFindings([finding])
    .split('\n')
    .slice(1)
    .map((line) => line.trim())
    .join('\n')
    .trim()
}

function text({ counts, findings }: CheckReport): string {
  return `${findings.length > 0 ? `${printFindings(findings)}\n` : ''}Checked ${describeCounts(counts)}: ${describeFindings(findings)}.\n`
}

function sarif({ findings }: CheckReport): string {
  const rules = Array.from(new Set(findings.map(({ rule }) => rule)), (id) => {
    const rule = RULES_BY_ID.get(id)
    return { id, shortDescription: rule && { text: rule.requires }, fullDescription: rule && { text: rule.why } }
  })
  const results = findings.map((finding) => {
    const { rule, severity, file, line, column, resource, about } = finding
    const region = line === undefined ? undefined : { startLine: line, startColumn: column }
    return {
      ruleId: rule,
      level: severity === 'info' ? 'note' : severity,
      message: { text: detailsOf(finding) },
      locations: [
        {
          physicalLocation: file && {
            artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
            region,
          },
          logicalLocations: resource && [{ fullyQualifiedName: resource }],
        },
      ],
      partialFingerprints: resource && { 'evseal/v1': `${resource} ${about ?? ''}`.trim() },
    }
  })
  return `${JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'evseal', rules } }, results }] }, null, 2)}\n`
}

function github(report: CheckReport): string {
  const escaped = (value: string, special: RegExp): string => value.replace(special, encodeURIComponent)
  const annotations = report.findings.map((finding) => {
    const { severity, file, line, column: col, rule: title } = finding
    const properties = Object.entries({ file, line, col, title })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`)
    return `::${severity === 'info' ? 'notice' : severity} ${properties.join(',')}::${escaped(detailsOf(finding), /[%\r\n]/g)}\n`
  })
  return `${annotations.join('')}Checked ${describeCounts(report.counts)}: ${describeFindings(report.findings)}.\n`
}

/** Users' text goes only into indented code, where it can neither format, link nor mention anyone. */
function code(lines: string): string {
  return lines.trimEnd().replace(/^/gm, '    ').replace(/^ +$/gm, '')
}

function markdown({ findings, assessment }: CheckReport): string {
  const changes = (assessment?.changes ?? []).flatMap(({ summary, fields, evolution }) =>
    evolution && fields.length > 3
      ? [summary, ...fields.slice(3, MOST_IN_A_COMMENT).map(describeFieldChange)]
      : [summary],
  )
  const section = (title: string, items: unknown[], shown: string): string[] =>
    items.length > 0
      ? [
          `#### ${title}`,
          code(shown),
          ...(items.length > MOST_IN_A_COMMENT ? [`And ${items.length - MOST_IN_A_COMMENT} more.`] : []),
        ]
      : []
  const ordered = findings.toSorted(
    (first, second) => Number(second.severity === 'error') - Number(first.severity === 'error'),
  )
  return `${[
    `### evseal: ${describeFindings(findings)}`,
    ...section('Changes', changes, changes.slice(0, MOST_IN_A_COMMENT).join('\n')),
    ...section('Findings', findings, printFindings(ordered.slice(0, MOST_IN_A_COMMENT))),
  ].join('\n\n')}\n`
}

const json = ({ counts, findings }: CheckReport): string => `${JSON.stringify({ counts, findings })}\n`

export const REPORT_WRITERS = new Map(Object.entries({ text, json, sarif, github, markdown }))
