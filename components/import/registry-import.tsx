'use client'

import type { ReactNode } from 'react'
import { FindingList } from '@/components/findings/finding-list'
import { Button, ButtonLink } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { Panel } from '@/components/ui/panel'
import type { Output } from '@/lib/client/api-client'
import { useAction, useRendered } from '@/lib/client/hooks'
import { isBlocking } from '@/lib/model/finding'
import { withQuery } from '@/lib/model/page-paths'
import { counted } from '@/lib/model/prose'
import { ImportFindings, KindCounts } from './import-report'
import { ProgressBar } from './progress-bar'

const POLL_MILLISECONDS = 500

export function RegistryImport({
  name,
  rendered,
}: {
  name: string
  rendered: Output<'GET /connections/:name/import'>
}): ReactNode {
  const { data: status, error } = useRendered(
    'GET /connections/:name/import',
    { name },
    rendered,
    ({ state }) => state === 'running' && POLL_MILLISECONDS,
  )
  const again = useAction('POST /imports/registry')
  const { url, state, progress, counts, findings = [], subjects = 0, versions = 0, freeContext } = status
  const formPath = withQuery('/import/registry', { url })

  if (state === 'running') {
    return (
      <>
        <ErrorNote error={error} />
        <ProgressBar progress={progress ?? { step: 'Starting', done: 0, total: 1 }} />
        <p className="text-muted text-sm wrap-anywhere">From {url}. It goes on if you leave this page.</p>
      </>
    )
  }

  const refused = findings.filter(isBlocking)
  const refusals = refused.length > 0 && (
    <Panel title={counts ? 'Left out' : 'Among the ids that clash'} count={counts && refused.length}>
      <FindingList findings={refused} />
    </Panel>
  )
  if (!counts) {
    const actions = (
      <>
        <Button tone="primary" isBusy={again.isPending} onClick={() => again.mutate({ url, context: freeContext })}>
          {freeContext ? `Import into ${freeContext}` : 'Go on from there'}
        </Button>
        <ButtonLink href={formPath}>Change the settings</ButtonLink>
      </>
    )
    return (
      <>
        <Callout tone="bad" action={actions}>
          {status.failure}
        </Callout>
        <ErrorNote error={again.error} />
        {refusals}
      </>
    )
  }

  const actions = (
    <>
      <ButtonLink href="/events">Browse events</ButtonLink>
      <ButtonLink href={formPath}>Import again</ButtonLink>
    </>
  )
  return (
    <>
      <Callout tone={refused.length > 0 ? 'warn' : 'good'} action={actions}>
        <span className="font-medium">
          {versions > 0 ? `Imported ${counted(versions, 'version')}.` : 'There was nothing new to add.'}
        </span>{' '}
        {url} has {counted(subjects, 'subject')}.{status.follow && ' evseal follows it.'}
      </Callout>
      <KindCounts counts={counts} />
      {refusals}
      <ImportFindings findings={findings} isImported />
    </>
  )
}
