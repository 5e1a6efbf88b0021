import Standalone from '@asyncapi/react-component/lib/esm/containers/AsyncApi/Standalone'
import '@asyncapi/react-component/styles/default.min.css'
import { memo, type ReactNode } from 'react'
import './asyncapi-theme.css'
import { mendRendering } from './mend-rendering'
import { keepMarkdownPlain } from './plain-markdown'

keepMarkdownPlain()

/** The page has the title and description already, and an event's page has snippets that carry its settings. */
const CONFIG = {
  show: { sidebar: false, info: false, errors: false, messages: false, schemas: false, operationExamples: false },
  expand: { messageExamples: false },
}

// The renderer forgets what is unfolded each time that it is rendered.
export default memo(function AsyncApiDocument({ parsed }: { parsed: string }): ReactNode {
  return (
    <div ref={mendRendering} className="asyncapi">
      <Standalone schema={parsed} config={CONFIG} />
    </div>
  )
})
