import { setImmediate } from 'node:timers/promises'

const SLICE_MILLISECONDS = 4

/** Long work awaits this as it goes. Every few milliseconds, that lets whatever else is waiting go first. */
export type Pace = () => Promise<void>

export function pacer(): Pace {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS
  return async () => {
    if (performance.now() < sliceEnd) return
    await setImmediate()
    sliceEnd = performance.now() + SLICE_MILLISECONDS
  }
}
