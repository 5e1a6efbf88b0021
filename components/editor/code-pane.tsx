'use client'

import { CloudOff } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Skeleton } from '@/components/ui/skeleton'
import type { TextRange } from '@/lib/model/finding'
import type { FormatName } from '@/lib/model/schema-terms'
import type { DocumentId, EditorFinding } from './documents'
import { loadMonaco, type Monaco } from './load-monaco'
import type { CodeDocument } from './monaco/code-document'
import type { View, ViewOptions } from './monaco/view'
import type { YamlAdviser } from './monaco/yaml-language'

interface CodePaneProps extends ViewOptions {
  id: DocumentId
  text: string
  format: FormatName | 'yaml'
  /** Absent while they are for an earlier text. */
  findings?: EditorFinding[]
  /** Each new object moves the caret there. */
  caret?: Partial<TextRange>
  advise: YamlAdviser
  onChange(text: string): void
}

function LoadedPane({ monaco, ...props }: CodePaneProps & { monaco: Monaco }): ReactNode {
  const { id, text, format, findings, caret, label, original, isSideBySide, advise, onChange } = props
  const container = useRef<HTMLDivElement>(null)
  const documents = useRef(new Map<DocumentId, CodeDocument>())
  const view = useRef<View>(null)

  const changed = useEffectEvent(onChange)
  const documentOf = useEffectEvent(() => {
    const shown = documents.current.get(id) ?? new monaco.CodeDocument(text, format)
    documents.current.set(id, shown)
    shown.onChange = (typed) => changed(typed)
    return shown
  })
  // Before anything else can be typed, so that an older text never replaces a newer one.
  useLayoutEffect(() => documentOf().update(text, format), [id, text, format])

  const { label: besideLabel = '', text: beside } = original ?? {}
  useEffect(() => {
    if (!container.current) return
    const options = {
      label,
      isSideBySide,
      original: beside === undefined ? undefined : { label: besideLabel, text: beside },
    }
    const opened = (view.current = monaco.openView(container.current, documentOf(), options))
    return () => opened.dispose()
  }, [monaco, id, label, beside, besideLabel, isSideBySide])

  useEffect(() => {
    const own = findings?.filter((finding) => finding.document === id && !finding.isStale)
    if (own) documentOf().mark(text, own)
  }, [id, text, findings])

  const advice = useEffectEvent(advise)
  useEffect(() => monaco.adviseOnYaml((place, wantsNames) => advice(place, wantsNames)), [monaco])

  useEffect(() => {
    if (caret) view.current?.reveal(caret)
  }, [caret])

  useEffect(() => {
    const opened = documents.current
    return () => {
      for (const shown of opened.values()) shown.dispose()
      opened.clear()
    }
  }, [])

  return <div ref={container} className="absolute inset-0" />
}

/** Monaco on one of the draft's texts. Each keeps its own undo history. */
export function CodePane(props: CodePaneProps): ReactNode {
  const [monaco, setMonaco] = useState<Monaco | 'failed'>()
  useEffect(() => void loadMonaco().then(setMonaco, () => setMonaco('failed')), [])

  if (!monaco) return <Skeleton label="Loading the editor" />
  if (monaco !== 'failed') return <LoadedPane monaco={monaco} {...props} />
  return (
    <EmptyState
      icon={CloudOff}
      title="The editor could not be loaded"
      action={<Button onClick={() => window.location.reload()}>Reload</Button>}
    >
      Check your connection. Your draft is kept.
    </EmptyState>
  )
}
