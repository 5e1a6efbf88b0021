'use client'

import type { ChangeEvent } from 'react'
import { useDraft } from '@/lib/client/use-draft'

type TextKey<Answers> = { [Key in keyof Answers]: Answers[Key] extends string ? Key : never }[keyof Answers]

interface Answering<Answers> {
  answers: Answers
  change(changes: Partial<Answers>): void
  /** The props that tie a text control to an answer. */
  bind(key: TextKey<Answers>): { value: string; onChange(event: ChangeEvent<{ value: string }>): void }
  forget(): void
}

/** A guide's answers, which survive a reload until they are sent. */
export function useAnswers<Answers extends object>(name: string, initial: Answers): Answering<Answers> {
  const [draft, save] = useDraft('guide', name)
  const answers = { ...initial, ...(JSON.parse(draft ?? '{}') as Partial<Answers>) }
  const change = (changes: Partial<Answers>): void => void save(JSON.stringify({ ...answers, ...changes }))
  return {
    answers,
    change,
    bind: (key) => ({
      value: answers[key] as string,
      onChange: ({ target }) => change({ [key]: target.value } as Partial<Answers>),
    }),
    forget: () => save(null),
  }
}
