'use client'

import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { PORTAL_HEADER } from '@/lib/api/v1/protocol'
import { type ApiError, createClient, type Input, type Output, type Route } from './api-client'

export const api = createClient({ origin: '', headers: { [PORTAL_HEADER]: '1' } })

export function useApi<Name extends Route>(
  route: Name,
  input: Input<Name>,
  options?: Omit<UseQueryOptions<Output<Name>, ApiError>, 'queryKey' | 'queryFn'>,
): UseQueryResult<Output<Name>, ApiError> {
  return useQuery({ queryKey: [route, input], queryFn: ({ signal }) => api(route, input, { signal }), ...options })
}

/** What the server rendered, asked for again after each change, and after the milliseconds that `pollAfter` gives. */
export function useRendered<Name extends Route>(
  route: Name,
  input: Input<Name>,
  rendered: Output<Name>,
  pollAfter: (latest: Output<Name>) => number | false,
): { data: Output<Name>; error: ApiError | null } {
  const { data = rendered, error } = useApi(route, input, {
    initialData: rendered,
    gcTime: 0,
    refetchInterval: ({ state }) => pollAfter(state.data ?? rendered),
  })
  return { data, error }
}

/** Several calls as one change. Whether it succeeds or is refused, the page then shows the server's state afresh. */
export function useChange<Variables, Result>(
  change: (variables: Variables) => Promise<Result>,
  onSuccess?: (result: Result) => void,
): UseMutationResult<Result, ApiError, Variables> {
  const router = useRouter()
  const queries = useQueryClient()
  return useMutation({
    mutationFn: change,
    onSuccess,
    onSettled() {
      router.refresh()
      return queries.invalidateQueries()
    },
  })
}

export function useAction<Name extends Route>(
  route: Name,
  onSuccess?: (result: Output<Name>) => void,
): UseMutationResult<Output<Name>, ApiError, Input<Name>> {
  return useChange((input) => api(route, input), onSuccess)
}
