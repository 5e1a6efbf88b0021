'use client'

import { useEffect, useEffectEvent, useState } from 'react'

export interface Answered<Answer> {
  /** The last that came, which stays while the next is on its way, or where that is `undefined`. */
  answer?: Answer
  /** Whether that is the answer to the question as it stands. */
  isCurrent: boolean
  error?: Error
  retry(): void
}

/** Asks whenever `question` is another object, after `pause` milliseconds, and drops the answers to earlier ones. */
export function useAnswer<Question, Answer>(
  question: Question | undefined,
  ask: (question: Question, signal: AbortSignal) => Promise<Answer>,
  pause = 0,
): Answered<Answer> {
  const [last, setLast] = useState<{ question: Question; answer?: Answer; error?: Error }>()
  const [attempt, setAttempt] = useState(0)
  const start = useEffectEvent((asked: Question, signal: AbortSignal) => {
    ask(asked, signal).then(
      (answer) => signal.aborted || setLast((earlier) => ({ question: asked, answer: answer ?? earlier?.answer })),
      (error: Error) => signal.aborted || setLast({ question: asked, error }),
    )
  })
  useEffect(() => {
    if (question === undefined) return
    const controller = new AbortController()
    const timer = pause > 0 ? setTimeout(() => start(question, controller.signal), pause) : undefined
    if (!timer) start(question, controller.signal)
    return () => {
      clearTimeout(timer)
      controller.abort()
    }
  }, [question, pause, attempt])

  const isSettled = last !== undefined && last.question === question
  return {
    answer: last?.answer,
    isCurrent: isSettled && !last.error,
    error: isSettled ? last.error : undefined,
    retry() {
      setLast(undefined)
      setAttempt(attempt + 1)
    },
  }
}
