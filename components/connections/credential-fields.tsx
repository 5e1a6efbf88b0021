'use client'

import { type ReactNode, useState } from 'react'
import { Disclosure } from '@/components/ui/disclosure'
import { Field, type FormValues, Input, PemField, Select } from '@/components/ui/form'
import type { Credentials } from '@/lib/interchange/registry/access'

const STORED = 'stored'
const FIELDS = ['user', 'password', 'token', 'cluster', 'identityPool', 'certificate', 'key', 'authority'] as const

/** Absent where those that are stored should stay. */
export function credentialsOf({ text }: FormValues): Credentials | undefined {
  if (text('signIn') === STORED) return undefined
  return Object.fromEntries(FIELDS.filter((field) => text(field)).map((field) => [field, text(field)]))
}

export function CredentialFields({ hasStored }: { hasStored?: boolean }): ReactNode {
  const [way, setWay] = useState(hasStored ? STORED : 'none')
  return (
    <>
      <Field label="Sign in with" hint="Credentials are stored encrypted, and are never shown again.">
        <Select name="signIn" value={way} onChange={(event) => setWay(event.target.value)}>
          {hasStored && <option value={STORED}>What is stored</option>}
          <option value="none">Nothing</option>
          <option value="password">A user and password, or an API key</option>
          <option value="token">A bearer token</option>
        </Select>
      </Field>
      {way === 'password' && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="User or key">
            <Input name="user" required autoComplete="off" />
          </Field>
          <Field label="Password or secret">
            <Input name="password" type="password" required autoComplete="new-password" />
          </Field>
        </div>
      )}
      {way === 'token' && (
        <>
          <Field label="Token">
            <Input name="token" type="password" required autoComplete="new-password" />
          </Field>
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Cluster" hint="For Confluent Cloud.">
              <Input name="cluster" placeholder="lsrc-…" />
            </Field>
            <Field label="Identity pool" hint="For Confluent Cloud.">
              <Input name="identityPool" placeholder="pool-…" />
            </Field>
          </div>
        </>
      )}
      {way !== STORED && (
        <Disclosure label="Certificates">
          <div className="mt-3 space-y-3">
            <PemField name="certificate" label="Client certificate" />
            <PemField name="key" label="Its private key" />
            <PemField name="authority" label="Authority of the registry's certificate" />
          </div>
        </Disclosure>
      )}
    </>
  )
}
