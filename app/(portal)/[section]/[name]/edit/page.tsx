import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EditorScreen } from '@/components/editor/editor-screen'
import { queryOf, type SearchParams } from '@/lib/client/page-api'
import { namedBy, type RouteParams } from '../../route-params'

export async function generateMetadata({ params }: { params: RouteParams }): Promise<Metadata> {
  return { title: `Edit ${(await namedBy(params)).name}` }
}

export default async function EditPage({
  params,
  searchParams,
}: {
  params: RouteParams
  searchParams: SearchParams
}): Promise<ReactNode> {
  return <EditorScreen {...await namedBy(params)} query={await queryOf(searchParams)} />
}
