import Standalone from '@asyncapi/react-component/lib/esm/containers/AsyncApi/Standalone'
import '@asyncapi/react-component/styles/default.min.css'
import type { ReactNode } from 'react'
import './asyncapi-theme.css'

const CONFIG = {
  show: { sidebar: false, errors: false, messages: false, schemas: false },
  expand: { messageExamples: false },
}

export default function AsyncApiDocument({ parsed }: { parsed: string }): ReactNode {
  return <Standalone schema={parsed} config={CONFIG} />
}
