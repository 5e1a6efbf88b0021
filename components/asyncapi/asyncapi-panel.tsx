'use client'

import { Download, Radio } from 'lucide-react'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { FindingView } from '@/components/findings/finding-list'
import { Badge } from '@/components/ui/badge'
import { buttonClass } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { Panel } from '@/components/ui/panel'
import { Skeleton } from '@/components/ui/skeleton'
import { Unanswered } from '@/components/ui/unanswered'
import { useApi } from '@/lib/client/hooks'
import type { Named } from '@/lib/model/keys'

const loading = (): ReactNode => <Skeleton label="Rendering the document" />
const AsyncApiDocument = dynamic(() => import('./asyncapi-document'), { ssr: false, loading })

export function AsyncApiPanel({ kind, name }: Named): ReactNode {
  const query = useApi('GET /resources/:kind/:name/asyncapi', { kind, name })
  const { data, error } = query
  if (error?.status === 404) {
    return (
      <Panel>
        <EmptyState icon={Radio} title="No AsyncAPI document yet">
          A document describes channels, and {name} has none.
        </EmptyState>
      </Panel>
    )
  }

  const download = data?.yaml && (
    <a
      href={`data:application/yaml;charset=utf-8,${encodeURIComponent(data.yaml)}`}
      download={`${name}.asyncapi.yaml`}
      className={buttonClass({ isSmall: true })}
    >
      <Download />
      Download
    </a>
  )
  return (
    <Panel title="AsyncAPI document" actions={data?.finding ? <Badge tone="warn">Preview only</Badge> : download}>
      {data?.finding && (
        <div className="border-b px-4 py-3">
          <FindingView finding={data.finding} />
        </div>
      )}
      <Unanswered query={query} label="Rendering the document" />
      {data?.parsed && <AsyncApiDocument parsed={data.parsed} />}
      {data && !data.parsed && (
        <Callout tone="bad">The AsyncAPI parser refuses this document: {data.problems.join('\n')}</Callout>
      )}
    </Panel>
  )
}
