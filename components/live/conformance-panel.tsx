'use client'

import type { ReactNode } from 'react'
import { ResourceLink } from '@/components/catalog/resource-link'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { Nothing, Panel } from '@/components/ui/panel'
import { Table } from '@/components/ui/table'
import type { Output } from '@/lib/client/api-client'
import { useAction } from '@/lib/client/hooks'
import { numberText } from '@/lib/live/quantities'
import { counted } from '@/lib/model/prose'

const CHECKS = { envelope: 'Envelope', schema: 'Registered schema', payload: 'Payload', key: 'Key template' }

function Report({
  records,
  conforming,
  checks,
  faults,
  versions,
}: Output<'POST /channels/:name/conformance'>): ReactNode {
  if (records === 0) return <Nothing>The topic holds no record.</Nothing>
  return (
    <div className="divide-y">
      <div className="p-4">
        <Callout tone={conforming === records ? 'good' : 'warn'}>
          {numberText(conforming)} of {counted(records, 'record')} met the contract.
        </Callout>
      </div>
      <Table label="Checks" whenNarrow="columns" headings={['Check', 'Passed', 'Failed', 'Not checked']}>
        {checks.map(({ check, passed, failed, unchecked }) => (
          <tr key={check} className="tabular-nums">
            <td className="w-1/3">{CHECKS[check]}</td>
            <td>{numberText(passed)}</td>
            <td className={failed > 0 ? 'text-bad font-semibold' : undefined}>{numberText(failed)}</td>
            <td className="text-muted">{numberText(unchecked)}</td>
          </tr>
        ))}
      </Table>
      {faults.length > 0 && (
        <Table label="Faults" headings={['Fault', 'Records', 'Partition:offset']}>
          {faults.map(({ fault, says, count, at }) => (
            <tr key={fault}>
              <td className="w-1/3 min-w-48">{says}</td>
              <td className="tabular-nums">{numberText(count)}</td>
              <td className="w-1/2 min-w-48 font-mono text-xs/5">
                {at.map(({ partition, offset }) => `${partition}:${offset}`).join(', ')}
                {count > at.length && ', …'}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {versions.length > 0 && (
        <Table label="Schema versions in use" headings={['Schema in use', 'Version', 'Records']}>
          {versions.map(({ schema, version, isLatest, count }) => (
            <tr key={`${schema} ${version}`} className="tabular-nums">
              <td className="w-1/3 min-w-48">
                <ResourceLink to={`Schema/${schema}`} />
              </td>
              <td className="whitespace-nowrap">
                {version} {isLatest && <Badge tone="good">Latest</Badge>}
              </td>
              <td className="w-1/2">{numberText(count)}</td>
            </tr>
          ))}
        </Table>
      )}
    </div>
  )
}

export function ConformancePanel({ name }: { name: string }): ReactNode {
  const check = useAction('POST /channels/:name/conformance')
  return (
    <Panel
      title="Conformance"
      actions={
        <Button isSmall isBusy={check.isPending} onClick={() => check.mutate({ name })}>
          Check recent records
        </Button>
      }
    >
      <ErrorNote error={check.error} />
      {check.data && <Report {...check.data} />}
      {!check.data && !check.error && (
        <Nothing>Checks the latest records for envelope, schema, payload and key. No value is stored or shown.</Nothing>
      )}
    </Panel>
  )
}
