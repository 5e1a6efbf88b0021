'use client'

import { useMutation } from '@tanstack/react-query'
import { signIn } from 'next-auth/react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout, ErrorNote } from '@/components/ui/callout'
import { Field, Form, Input } from '@/components/ui/form'
import { AuthCard } from './auth-card'
import { enter, localPath, reasonFor } from './enter'

export function SignInForm({
  ssoName,
  next,
  errorCode,
  hasNewPassword,
}: {
  ssoName?: string
  next?: string
  errorCode?: string
  hasNewPassword: boolean
}): ReactNode {
  const attempt = useMutation({ mutationFn: (form: Record<string, string>) => enter('password', form, next) })
  return (
    <AuthCard title="Sign in" lead="No account yet? An admin can send you an invitation.">
      {errorCode && attempt.isIdle && <Callout tone="bad">{reasonFor(errorCode)}</Callout>}
      {hasNewPassword && attempt.isIdle && (
        <Callout tone="good">Your password is changed. Sign in with the new one.</Callout>
      )}
      {ssoName && (
        <Button tone="primary" className="w-full" onClick={() => signIn('oidc', { callbackUrl: localPath(next) })}>
          Continue with {ssoName}
        </Button>
      )}
      <Form onSubmit={({ text }) => attempt.mutate({ email: text('email'), password: text('password') })}>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus={!ssoName} />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
        <ErrorNote error={attempt.error} />
        <Button
          type="submit"
          tone={ssoName ? 'plain' : 'primary'}
          className="w-full"
          isBusy={attempt.isPending || attempt.isSuccess}
        >
          Sign in
        </Button>
      </Form>
    </AuthCard>
  )
}
