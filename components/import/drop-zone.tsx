'use client'

import { clsx } from 'clsx'
import { Upload } from 'lucide-react'
import { type ChangeEvent, type ReactNode, useState } from 'react'
import { buttonClass } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import type { InputFile } from '@/lib/model/catalog-input'
import { readChosen, readDropped } from './read-dropped'

const PICKER = 'cursor-pointer has-focus-visible:outline-2 outline-accent outline-offset-1'

export function DropZone({ onFiles }: { onFiles(files: Promise<InputFile[]>): void }): ReactNode {
  const [isOver, setOver] = useState(false)
  const onChange = ({ target: { files } }: ChangeEvent<HTMLInputElement>): void =>
    void (files && onFiles(readChosen(files)))
  return (
    <div
      role="group"
      aria-label="Drop zone"
      className={clsx(
        'rounded-xl border-2 border-dashed py-6 transition',
        isOver ? 'border-accent bg-accent-soft' : 'bg-subtle',
      )}
      onDragOver={(event) => {
        event.preventDefault()
        setOver(true)
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault()
        setOver(false)
        onFiles(readDropped(event.dataTransfer))
      }}
    >
      <EmptyState
        icon={Upload}
        title="Drop files or folders here"
        action={
          <>
            <label className={buttonClass({ tone: 'primary', className: PICKER })}>
              Choose files
              <input type="file" multiple className="sr-only" onChange={onChange} />
            </label>
            <label className={buttonClass({ className: PICKER })}>
              Choose a folder
              <input type="file" className="sr-only" onChange={onChange} {...{ webkitdirectory: '' }} />
            </label>
          </>
        }
      >
        xRegistry manifests, AsyncAPI documents, catalog files, and Avro, Protobuf, JSON Schema or JSON Structure
        schemas. Nothing is saved until you confirm.
      </EmptyState>
    </div>
  )
}
