'use client'

import copy from 'clipboard-copy'
import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from './button'

export function CopyButton({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false)
  return (
    <Button tone="ghost" isSmall onClick={() => copy(text).then(() => setCopied(true))} onBlur={() => setCopied(false)}>
      {isCopied ? <Check /> : <Copy />}
      {isCopied ? 'Copied' : 'Copy'}
    </Button>
  )
}
