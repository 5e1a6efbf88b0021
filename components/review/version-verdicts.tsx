import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Table } from '@/components/ui/table'
import type { Rollout, Verdict, VersionVerdict } from '@/lib/formats/history'

export const ROLLOUT_SENTENCES: Record<Rollout, string> = {
  'any-order': 'Producers and consumers can deploy in any order.',
  'consumers-first': 'Deploy consumers first, then producers.',
  'producers-first': 'Deploy producers first, then consumers.',
  none: 'No order of deployment is safe.',
}

const ANSWERS: Record<Verdict, ReactNode> = {
  compatible: <Badge tone="good">Yes</Badge>,
  incompatible: <Badge tone="bad">No</Badge>,
  unknown: <Badge tone="warn">Unknown</Badge>,
}

export function VersionVerdicts({ versions }: { versions: readonly VersionVerdict[] }): ReactNode {
  return (
    <Table label="Verdicts by version" whenNarrow="columns" headings={['Against', 'New reads old', 'Old reads new']}>
      {versions.toReversed().map(({ version, binding, backward, forward }) => (
        <tr key={version} className="*:py-1.5!">
          <td className="whitespace-nowrap">
            Version {version}
            {!binding && <span className="text-muted"> · not in use</span>}
          </td>
          <td>{ANSWERS[backward]}</td>
          <td>{ANSWERS[forward]}</td>
        </tr>
      ))}
    </Table>
  )
}
