import { FileCog } from 'lucide-react'
import type { ReactNode } from 'react'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import type { KafkaForm } from '@/lib/model/export-forms'

const LABELS: Record<KafkaForm, string> = {
  properties: 'Client properties',
  strimzi: 'Strimzi topic',
  prometheus: 'Prometheus alert rules',
}

export function KafkaFiles({ files }: Output<'GET /resources/:kind/:name/kafka-files'>): ReactNode {
  if (files.length === 0) {
    return (
      <EmptyState icon={FileCog} title="Nothing to configure">
        Client properties, Strimzi topics and alert rules are written for channels on Kafka.
      </EmptyState>
    )
  }
  return files.map(({ form, path, text }) => (
    <Panel key={path} title={LABELS[form]} actions={<CopyButton text={text} />}>
      <p className="text-muted flex flex-wrap justify-between gap-x-4 gap-y-1 border-b px-4 py-2 font-mono text-xs wrap-anywhere">
        <span>{path}</span>
        <span>evseal export DIR --as {form}</span>
      </p>
      <Code label={path} text={text} />
    </Panel>
  ))
}
