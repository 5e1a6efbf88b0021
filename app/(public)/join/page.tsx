import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { JoinForm } from '@/components/auth/join-form'

export const metadata: Metadata = { title: 'Create your account' }

export default function JoinPage(): ReactNode {
  return <JoinForm />
}
