'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useSyncExternalStore } from 'react'
import { Button, ButtonLink } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { Field, Form, Input } from '@/components/ui/form'
import { Skeleton } from '@/components/ui/skeleton'
import { createClient, type Input as ApiInput } from '@/lib/client/api-client'
import { allOf } from '@/lib/model/prose'
import { ROLE_LABELS } from '@/lib/model/roles'
import { AuthCard } from './auth-card'
import { enter } from './enter'

function onHashChange(listener: () => void): () => void {
  window.addEventListener('hashchange', listener)
  return () => window.removeEventListener('hashchange', listener)
}

export function JoinForm(): ReactNode {
  const token = useSyncExternalStore(
    onHashChange,
    () => window.location.hash.slice(1),
    () => undefined,
  )
  const api = createClient({ origin: '', headers: { authorization: `Bearer ${token}` } })
  const invitation = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => api('GET /invitation', {}),
    enabled: token !== undefined,
    staleTime: Infinity,
  })
  const join = useMutation({
    async mutationFn(input: ApiInput<'POST /invitation/accept'>) {
      const { email } = await api('POST /invitation/accept', input)
      await enter('password', { email, password: input.password })
    },
  })

  if (invitation.error) {
    return (
      <AuthCard title="This link does not work" lead={invitation.error.message}>
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </AuthCard>
    )
  }
  if (!invitation.data)
    return (
      <div className="w-full max-w-sm">
        <Skeleton label="Checking the link" />
      </div>
    )

  const { email, roles } = invitation.data
  return (
    <AuthCard
      title={email ? 'Create your account' : 'Create the admin account'}
      lead={
        email
          ? `You are invited as ${allOf(roles.map((role) => ROLE_LABELS[role].toLowerCase()))}.`
          : 'You are the first here. Everyone else joins by your invitation.'
      }
    >
      <Form
        onSubmit={({ text }) => join.mutate({ name: text('name'), email: text('email'), password: text('password') })}
      >
        <Field label="Name">
          <Input name="name" autoComplete="name" required autoFocus />
        </Field>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required defaultValue={email} readOnly={!!email} />
        </Field>
        <Field label="Password" hint="At least 10 characters.">
          <Input name="password" type="password" autoComplete="new-password" required minLength={10} />
        </Field>
        <ErrorNote error={join.error} />
        <Button type="submit" tone="primary" className="w-full" isBusy={join.isPending || join.isSuccess}>
          Create account
        </Button>
      </Form>
    </AuthCard>
  )
}
