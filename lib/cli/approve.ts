import { parseArgs } from 'node:util'
import { connect, proposalId } from './connect'
import { JSON_OPTION, print, printChecklist } from './output'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

const OPTIONS = {
  ...JSON_OPTION,
  revision: { type: 'string' },
  comment: { type: 'string' },
  field: { type: 'string', multiple: true },
} as const

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const id = proposalId(positionals)
  const api = connect()
  const [me, { revision, assessment }] = await Promise.all([api('GET /me', {}), api('GET /proposals/:id', { id })])

  const onFields = assessment.signOffs.filter(({ field }) => field)
  const names = ({ field }: { field?: string }, path: string): boolean =>
    field === path || (field?.endsWith(`#${path}`) ?? false)
  const unknown = values.field?.find((path) => !onFields.some((signOff) => names(signOff, path)))
  if (unknown) throw new UsageError(`Proposal ${id} asks for no sign-off on "${unknown}".`)
  const signed = onFields.filter(
    (signOff) => values.field?.some((path) => names(signOff, path)) ?? me.roles.includes('security'),
  )

  const fields = signed.flatMap(({ field }) => field ?? [])
  const result = await api('POST /proposals/:id/votes', {
    id,
    revision: values.revision ?? revision,
    verdict: 'approve',
    fields,
    comment: values.comment,
  })
  const confirmed = [
    ...signed.flatMap(({ reasons }) => reasons),
    ...assessment.questions.map(({ statement }) => statement),
  ]
  print(values.json, { id, revision, fields, ...result }, () => [
    `Approved revision ${revision} of proposal ${id}.`,
    confirmed.length > 0 &&
      `You have thereby signed:\n${confirmed.map((statement) => `  ${printable(statement)}`).join('\n')}`,
    printChecklist(result.requirements),
    result.isReady && `Publish it with: evseal publish ${id}`,
  ])
  return 0
}
