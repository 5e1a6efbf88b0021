'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Field, Form, Input } from '@/components/ui/form'
import { useAction } from '@/lib/client/hooks'

export function PasswordForm(): ReactNode {
  const change = useAction('POST /me/password', () => window.location.assign('/sign-in?password=changed'))
  return (
    <Form
      className="max-w-sm space-y-4 p-4"
      onSubmit={({ text }) => change.mutate({ current: text('current'), password: text('password') })}
    >
      <Field label="Current password">
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <Field label="New password" hint="At least 10 characters. You are then signed out everywhere.">
        <Input name="password" type="password" autoComplete="new-password" required minLength={10} />
      </Field>
      <ErrorNote error={change.error} />
      <Button type="submit" isBusy={change.isPending}>
        Change password
      </Button>
    </Form>
  )
}
