import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { LIMITS } from '@/lib/model/limits'
import { logError } from '../log'
import { packagePath } from '../paths'
import type { Errands, Order } from './broker-thread'
import type { ConnectionSettings } from './connection-settings'

export type Outcome<Result> = { result: Result; failure?: undefined } | { result?: undefined; failure: string }

/**
 * Each errand has a thread of its own, which ends with it. So a large reply stalls no page, and whatever a broker does,
 * no socket outlives the deadline.
 */
export async function askBroker<Name extends keyof Errands>(
  settings: ConnectionSettings,
  errand: Name,
  input: Parameters<Errands[Name]>[1],
  stopping?: AbortSignal,
): Promise<Outcome<Awaited<ReturnType<Errands[Name]>>>> {
  const thread = new Worker(packagePath('dist/threads/broker.js'), {
    workerData: { errand, settings, input } satisfies Order,
  })
  const giveUp = new AbortController()
  const abort = (): void => giveUp.abort()
  const deadline = setTimeout(abort, LIMITS.roundSeconds * 1000)
  stopping?.addEventListener('abort', abort)
  try {
    const [outcome] = await once(thread, 'message', { signal: giveUp.signal })
    return outcome
  } catch (error) {
    if (giveUp.signal.aborted)
      return { failure: `The broker had not finished answering after ${LIMITS.roundSeconds} seconds.` }
    logError('askBroker', error)
    return { failure: "The broker's answer could not be read. The server's log has the cause." }
  } finally {
    clearTimeout(deadline)
    stopping?.removeEventListener('abort', abort)
    await thread.on('error', () => undefined).terminate()
  }
}
