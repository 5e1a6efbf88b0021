import { notFound } from 'next/navigation'
import { requestedPath, type SearchParams } from '@/lib/client/page-api'
import type { Named } from '@/lib/model/keys'
import { kindOfSection } from '@/lib/model/page-paths'

export interface RouteProps {
  params: Promise<{ section: string; name?: string }>
  searchParams: SearchParams
}

export async function namedBy(params: RouteProps['params']): Promise<Named> {
  const { section, name } = await params
  // Next hands a page its parameters encoded, and its metadata the same ones decoded, so the name is read from the path.
  const written = name === undefined ? '' : ((await requestedPath()).split(/[/?]/)[2] ?? '')
  return { kind: kindOfSection(section) ?? notFound(), name: decodeURIComponent(written) }
}
