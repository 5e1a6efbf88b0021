import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { DemoRoles } from '@/components/auth/demo-roles'
import { SignInForm } from '@/components/auth/sign-in-form'
import { portalBridge } from '@/lib/api/portal-bridge'
import { queryOf, type SearchParams } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { next, error, password } = await queryOf(searchParams)
  const { isDemo, ssoName } = portalBridge().signIn
  return isDemo && !password && !error ? (
    <DemoRoles next={next} />
  ) : (
    <SignInForm ssoName={ssoName} next={next} errorCode={error} hasNewPassword={password === 'changed'} />
  )
}
