import { readFileSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import * as z from 'zod'
import { checkpoint, hasValidSignature } from '@/lib/ledger/checkpoint'
import { ledgerExport, receipt } from '@/lib/ledger/documents'
import { hash } from '@/lib/ledger/entry'
import { verifyLedger, verifyReceipt } from '@/lib/ledger/verify'
import { counted } from '@/lib/model/prose'
import { connect } from './connect'
import { JSON_OPTION, print, showingSteps } from './output'
import { printable } from './print-findings'
import { UsageError } from './usage-error'

const text = { type: 'string' } as const
const OPTIONS = {
  ...JSON_OPTION,
  key: { ...text, multiple: true },
  checkpoint: text,
  schema: text,
  save: text,
  'save-checkpoint': text,
} as const
const MOST_SHOWN = 20

const proof = z.discriminatedUnion('format', [ledgerExport, receipt])

function onFile<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : []
    throw new UsageError(
      `${path}: ${issue ? `this is not what evseal wrote (${issue.path.join('.')}: ${issue.message})` : (error as Error).message}`,
    )
  }
}

const readText = (path: string): string => onFile(path, () => new TextDecoder().decode(readFileSync(path)))
const readAs = <Shape extends z.ZodType>(shape: Shape, path: string, json = readText(path)): z.output<Shape> =>
  onFile(path, () => shape.parse(JSON.parse(json)))
const save = (path: string | undefined, value: unknown): void =>
  void (path && onFile(path, () => writeFileSync(path, JSON.stringify(value))))

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [file, ...rest] = positionals
  if (rest.length > 0) throw new UsageError('Give one file at most.')
  const keys = values.key?.map((key) => key.trim().toLowerCase())
  if (keys?.some((key) => !hash.safeParse(key).success))
    throw new UsageError('--key takes a public key: 64 hexadecimal digits.')
  const earlier = values.checkpoint === undefined ? undefined : readAs(checkpoint, values.checkpoint)
  if (earlier && !hasValidSignature(earlier)) throw new UsageError(`${values.checkpoint}: its signature is not valid.`)

  const document = file === undefined ? await connect()('GET /ledger/export', {}, showingSteps()) : readAs(proof, file)
  const isReceipt = document.format === 'evseal-receipt'
  if (values.schema && !isReceipt) throw new UsageError('--schema goes with a receipt.')
  save(values.save, document)
  const schemaText = values.schema === undefined ? undefined : readText(values.schema)
  const faults = [
    ...(isReceipt ? verifyReceipt(document, { keys, earlier }, schemaText) : verifyLedger(document, { keys, earlier })),
  ]
  if (faults.length === 0) save(values['save-checkpoint'], document.checkpoint)

  const { size, publicKey } = document.checkpoint
  const held = isReceipt
    ? `${document.entry.subject} was published on ${document.entry.at} (${document.entry.publication?.mode}), with ${counted(document.entry.publication?.approvers.length ?? 0, 'approver')}.`
    : `All ${counted(size, 'entry', 'entries')} hold, and the catalog is what they published.`
  print(values.json, { valid: faults.length === 0, faults, checkpoint: document.checkpoint }, () =>
    faults.length > 0
      ? [
          faults.slice(0, MOST_SHOWN).map(printable).join('\n'),
          `Verification failed, with ${counted(faults.length, 'fault')}.`,
        ]
      : [
          `${printable(held)}\nSigned by ${publicKey}.`,
          !keys &&
            !earlier &&
            'That key came with the proof. To trust no one, keep it, and pass it as --key from now on.',
        ],
  )
  return faults.length > 0 ? 1 : 0
}
