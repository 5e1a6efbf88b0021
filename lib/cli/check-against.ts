import { API_ROOT } from '@/lib/api/v1/protocol'
import type { FilesToCheck } from '@/lib/interchange/check-files'
import { checkAgainstRegistry } from '@/lib/interchange/registry/check-against'
import { RemoteError } from '@/lib/interchange/registry/client'
import { withRegistry } from '@/lib/server/connections/reach'
import type { CheckReport } from './check-reports'
import { connect } from './connect'
import { registryAccess } from './registry-access'
import { UsageError } from './usage-error'

const PROBE_SECONDS = 10

/** It asks with no credentials, so that evseal's token is never sent to a registry, nor a registry's to evseal. */
async function isEvseal(url: string): Promise<boolean> {
  const address = url.replace(/\/+$/, '')
  if (address === process.env.EVSEAL_URL?.replace(/\/+$/, '')) return true
  const answer = await fetch(`${address}${API_ROOT}/me`, { signal: AbortSignal.timeout(PROBE_SECONDS * 1000) })
    .then((response) => response.json() as Promise<{ error?: { code?: string } } | null>)
    .catch(() => null)
  return answer?.error?.code === 'unauthenticated'
}

export async function checkAgainst(url: string, request: FilesToCheck): Promise<CheckReport> {
  if (!/^https?:\/\//i.test(url) || (await isEvseal(url))) return connect(url)('POST /checks/files', request)
  try {
    return await withRegistry(registryAccess(url), { attempts: 4 }, (client) =>
      checkAgainstRegistry(client, request, new Date()),
    )
  } catch (error) {
    throw error instanceof RemoteError ? new UsageError(error.message) : error
  }
}
