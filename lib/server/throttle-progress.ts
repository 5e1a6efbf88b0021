import type { Progress } from './use-case'

const PAUSE_MILLISECONDS = 250

/** Passes on each new step, and within a step a few reports a second. */
export function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { step: '', at: 0 }
  return (progress) => {
    if (progress.step === last.step && Date.now() - last.at < PAUSE_MILLISECONDS) return
    last = { step: progress.step, at: Date.now() }
    report(progress)
  }
}
