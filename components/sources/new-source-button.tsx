'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { DialogButton } from '@/components/ui/dialog-button'
import { Field, Form, Input } from '@/components/ui/form'
import { FormEnd } from '@/components/ui/form-end'
import { LIMITS } from '@/lib/model/limits'
import { hitListPath } from '@/lib/model/page-paths'

export function NewSourceButton(): ReactNode {
  const router = useRouter()
  const label = (
    <>
      <Plus />
      New source
    </>
  )
  return (
    <DialogButton
      tone="primary"
      label={label}
      title="New source"
      description="It starts with a hit list of all that upstream offers."
    >
      {(close) => (
        <Form onSubmit={({ text }) => router.push(hitListPath(text('name').trim()))}>
          <Field label="Name">
            <Input name="name" required pattern=".*[^\s.].*" maxLength={LIMITS.nameLength} autoComplete="off" />
          </Field>
          <FormEnd label="Continue" onCancel={close} />
        </Form>
      )}
    </DialogButton>
  )
}
