import type { ReactNode } from 'react'
import { Code } from '@/components/ui/code'
import { CopyButton } from '@/components/ui/copy-button'
import { Panel } from '@/components/ui/panel'

export function TokenUses({ url }: { url: string }): ReactNode {
  const uses = [
    {
      id: 'serializers',
      title: 'In a serializer',
      note: 'The registry speaks Confluent’s API. The token is the password, with any user name. A viewer’s is enough to use schemas that are already there.',
      text: `schema.registry.url=${url}/registry\nbasic.auth.credentials.source=USER_INFO\nbasic.auth.user.info=my-service:TOKEN`,
    },
    {
      id: 'command-line',
      title: 'On the command line',
      note: `The API at ${url}/api/v1 and MCP at ${url}/mcp take it as a bearer token.`,
      text: `export EVSEAL_URL=${url} EVSEAL_TOKEN=TOKEN`,
    },
  ]
  return uses.map(({ id, title, note, text }) => (
    <Panel key={id} id={id} title={title} actions={<CopyButton text={text} />}>
      <Code label={`Settings: ${title}`} text={text} />
      <p className="text-muted border-t px-4 py-2.5 text-sm wrap-anywhere">{note}</p>
    </Panel>
  ))
}
