import { createReadStream, readFileSync, writeFileSync } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { parseArgs } from 'node:util'
import * as z from 'zod'
import { checkpoint, hasValidSignature } from '@/lib/ledger/checkpoint'
import { ledgerExport, ledgerLists, receipt } from '@/lib/ledger/documents'
import { hash } from '@/lib/ledger/entry'
import { LedgerCheck, verifyReceipt } from '@/lib/ledger/verify'
import { counted } from '@/lib/model/prose'
import { download } from './connect'
import { JSON_OPTION, print } from './output'
import { printable } from './print-findings'
import { readLists } from './read-lists'
import { replaceFile } from './replace-file'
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
const someLists = ledgerLists.partial()

function faultOf(source: string, error: unknown): UsageError {
  const [issue] = error instanceof z.ZodError ? error.issues : []
  return new UsageError(
    `${source}: ${issue ? `this is not what evseal wrote (${issue.path.join('.')}: ${issue.message})` : (error as Error).message}`,
  )
}

function onFile<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw faultOf(path, error)
  }
}

const readText = (path: string): string => new TextDecoder().decode(readFileSync(path))

/** A ledger's lists go to `check` as they are read, and its bytes to `copy`. */
async function readProof(
  file: string | undefined,
  check: LedgerCheck,
  copy?: FileHandle,
): Promise<z.output<typeof proof>> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file === undefined ? download('/ledger/export') : createReadStream(file)) {
      await copy?.appendFile(chunk)
      yield chunk
    }
  }
  const taken = new Map<string, number>()
  function take(name: string, items: unknown[]): void {
    const { data, error } = someLists.safeParse({ [name]: items })
    const before = taken.get(name) ?? 0
    for (const { path } of error?.issues ?? []) path[1] = before + Number(path[1])
    if (error) throw error
    check.add(data)
    taken.set(name, before + items.length)
  }
  try {
    const document = proof.parse(await readLists(bytes(), Object.keys(ledgerLists.shape), take))
    if (document.format === 'evseal-ledger') check.add(document)
    return document
  } catch (error) {
    const { name, syscall } = error as NodeJS.ErrnoException
    const isOfTheSource = ['ZodError', 'SyntaxError', 'RangeError'].includes(name) || /open|read/.test(syscall ?? '')
    throw isOfTheSource ? faultOf(file ?? "The server's answer", error) : error
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const { checkpoint: kept, schema, save, 'save-checkpoint': toKeep } = values
  const [file, ...rest] = positionals
  if (rest.length > 0) throw new UsageError('Give one file at most.')
  const keys = values.key?.map((key) => key.trim().toLowerCase())
  if (keys?.some((key) => !hash.safeParse(key).success))
    throw new UsageError('--key takes a public key: 64 hexadecimal digits.')
  const earlier = kept === undefined ? undefined : onFile(kept, () => checkpoint.parse(JSON.parse(readText(kept))))
  if (earlier && !hasValidSignature(earlier)) throw new UsageError(`${kept}: its signature is not valid.`)

  const check = new LedgerCheck({ keys, earlier })
  const document = await (save
    ? replaceFile(save, async (partial) => {
        const copy = await open(partial, 'wx')
        return readProof(file, check, copy).finally(() => copy.close())
      })
    : readProof(file, check))
  const isReceipt = document.format === 'evseal-receipt'
  if (schema && !isReceipt) throw new UsageError('--schema goes with a receipt.')
  const schemaText = schema === undefined ? undefined : onFile(schema, () => readText(schema))
  const faults = [...(isReceipt ? verifyReceipt(document, { keys, earlier }, schemaText) : check.faults(document))]
  if (toKeep && faults.length === 0) onFile(toKeep, () => writeFileSync(toKeep, JSON.stringify(document.checkpoint)))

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
