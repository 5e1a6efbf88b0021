'use client'

import { useEffect, useState } from 'react'

const TYPING_PAUSE = 300

/** A value once it has stopped changing, and whether it has. Values are compared as JSON. */
export function useSettled<Value>(value: Value): [Value, boolean] {
  const text = JSON.stringify([value])
  const [settled, settle] = useState(text)
  useEffect(() => {
    const timer = setTimeout(settle, TYPING_PAUSE, text)
    return () => clearTimeout(timer)
  }, [text])
  return [(JSON.parse(settled) as [Value])[0], settled === text]
}
