import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import { portalBridge } from '@/lib/api/portal-bridge'
import { type Api, ApiError, createClient, type Input, type Output, type Route } from './api-client'

/** The path and query, as the server received them. */
export async function requestedPath(): Promise<string> {
  return (await headers()).get('x-evseal-path')?.replace(/[?&]_rsc=[^&]*/, '') ?? '/'
}

export function instanceUrl(): string {
  return portalBridge().url
}

/** The API as a page calls it while rendering: as the visitor, who is sent to sign in if need be. */
export async function loadIfFound<Name extends Route>(
  route: Name,
  input: Input<Name>,
): Promise<Output<Name> | undefined> {
  const request = await headers()
  const api = createClient({
    origin: 'http://portal',
    headers: { cookie: request.get('cookie') ?? '' },
    fetch: portalBridge().fetch,
  })
  try {
    return await api(route, input)
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    const path = await requestedPath()
    if (error.status === 401) redirect(path === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(path)}`)
    if ([400, 403, 404].includes(error.status)) return undefined
    throw error
  }
}

/** The same, for what there is no page without. */
export const load: Api = async (route, input) => (await loadIfFound(route, input)) ?? notFound()

/** Asked once a request, however many components want it. */
export const loadMe = cache(() => load('GET /me', {}))

export type SearchParams = Promise<Record<string, string | string[] | undefined>>

/** A page's query, with one value for each name, and none for an empty one. */
export async function queryOf(searchParams: SearchParams): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0] || undefined]),
  )
}
