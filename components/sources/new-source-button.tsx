'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { DialogButton } from '@/components/ui/dialog-button'
import { DialogEnd } from '@/components/ui/dialog-end'
import { Field, Form, Input } from '@/components/ui/form'
import { LIMITS } from '@/lib/model/limits'
import { hitListPath } from '@/lib/model/page-paths'

export function NewSourceButton(): ReactNode {
  const router = useRouter()
  return (
    <DialogButton
      tone="primary"
      icon={Plus}
      label="New source"
      description="It starts with a hit list of all that upstream offers."
    >
      <Form onSubmit={({ text }) => router.push(hitListPath(text('name').trim()))}>
        <Field label="Name">
          <Input name="name" required pattern=".*[^\s.].*" maxLength={LIMITS.nameLength} autoComplete="off" />
        </Field>
        <DialogEnd label="Continue" />
      </Form>
    </DialogButton>
  )
}
