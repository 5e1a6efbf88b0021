import { notFound } from 'next/navigation'
import type { Named } from '@/lib/model/keys'
import { kindOfSection } from '@/lib/model/page-paths'

export type RouteParams = Promise<{ section: string; name?: string }>

export async function namedBy(params: RouteParams): Promise<Named> {
  const { section, name = '' } = await params
  return { kind: kindOfSection(section) ?? notFound(), name: decodeURIComponent(name) }
}
