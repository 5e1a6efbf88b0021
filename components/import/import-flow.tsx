'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Button, ButtonLink } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { api, useChange } from '@/lib/client/hooks'
import type { InputFile } from '@/lib/model/catalog-input'
import { counted } from '@/lib/model/prose'
import type { Progress } from '@/lib/server/use-case'
import { DropZone } from './drop-zone'
import type { ImportChoices } from './import-choices'
import { type Answers, ImportQuestions } from './import-questions'
import { ImportFindings, ImportTotals } from './import-report'
import { ProgressBar } from './progress-bar'

const UPLOADING: Progress = { step: 'Uploading', done: 0, total: 1 }

export function ImportFlow({ choices }: { choices: ImportChoices }): ReactNode {
  const [progress, onProgress] = useState(UPLOADING)
  const reading = useMutation({
    async mutationFn(chosen: Promise<InputFile[]>) {
      onProgress(UPLOADING)
      const files = await chosen
      if (files.length === 0) throw new Error('There is no catalog file, manifest or schema in that.')
      return { files, preview: await api('POST /imports/preview', { files }, { onProgress }) }
    },
  })
  const importing = useChange((answers: Answers) => {
    onProgress(UPLOADING)
    return api('POST /imports', { files: reading.data?.files ?? [], ...answers }, { onProgress })
  })

  function startAgain(): void {
    reading.reset()
    importing.reset()
  }

  if (reading.isPending) return <ProgressBar progress={progress} />
  if (!reading.data) {
    return (
      <>
        <ErrorNote error={reading.error} />
        <DropZone onFiles={reading.mutate} />
      </>
    )
  }

  if (importing.data) {
    const { added, proposal, findings } = importing.data
    const actions = (
      <>
        {proposal && <ButtonLink href={`/proposals/${proposal.id}`}>Open the proposal</ButtonLink>}
        <ButtonLink href="/events">Browse events</ButtonLink>
        <Button onClick={startAgain}>Import more</Button>
      </>
    )
    return (
      <>
        <Callout tone="good" action={actions}>
          <span className="font-medium">
            {added > 0 ? `Imported ${counted(added, 'resource')}.` : 'There was nothing new to add.'}
          </span>
          {proposal &&
            ` ${counted(proposal.changes, 'change')} went into a proposal, since an import only adds new names.`}
        </Callout>
        <ImportTotals summary={importing.data} />
        <ImportFindings findings={findings} isImported />
      </>
    )
  }

  const { files, preview } = reading.data
  return (
    <>
      <h2 className="font-semibold">Found in {counted(files.length, 'file')}</h2>
      <ImportTotals summary={preview} />
      {importing.isPending && <ProgressBar progress={progress} />}
      {/* Hidden and not removed, so that the answers are still there if the import is refused. */}
      <div hidden={importing.isPending} className="space-y-5">
        <ErrorNote error={importing.error} />
        <ImportQuestions preview={preview} choices={choices} onAnswer={importing.mutate} onCancel={startAgain} />
        <ImportFindings findings={preview.findings} />
      </div>
    </>
  )
}
