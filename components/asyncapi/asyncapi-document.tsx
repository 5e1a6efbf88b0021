import Standalone from '@asyncapi/react-component/lib/esm/containers/AsyncApi/Standalone'
import '@asyncapi/react-component/styles/default.min.css'
import { type ReactNode, useEffect, useRef } from 'react'
import './asyncapi-theme.css'
import { keepMarkdownPlain } from './plain-markdown'

keepMarkdownPlain()

/** The page has the title and description already, and an event's page has snippets that carry its settings. */
const CONFIG = {
  show: { sidebar: false, info: false, errors: false, messages: false, schemas: false, operationExamples: false },
  expand: { messageExamples: false },
}

/** A domain's document can have hundreds. */
const OPEN_PAYLOADS = 12

/** The renderer folds every schema, and has no setting for that. */
function openPayloads(root: HTMLElement): void {
  const toggles = [...root.querySelectorAll<HTMLElement>('.panel-item--center button')]
  const payloads = toggles.filter((toggle) => toggle.textContent === 'Payload')
  for (const toggle of payloads.slice(0, OPEN_PAYLOADS)) toggle.click()
}

export default function AsyncApiDocument({ parsed }: { parsed: string }): ReactNode {
  const root = useRef<HTMLDivElement>(null)
  // A timer comes after the renderer's own effects, which fold each schema as it mounts.
  useEffect(() => {
    const timer = setTimeout(() => root.current && openPayloads(root.current))
    return () => clearTimeout(timer)
  }, [parsed])
  return (
    <div ref={root} className="asyncapi">
      <Standalone key={parsed} schema={parsed} config={CONFIG} />
    </div>
  )
}
