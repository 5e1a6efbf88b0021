import { addressOf } from '@/lib/client/api-client'

/** The props of a link that saves the receipt for a ledger entry. */
export function receiptDownload(index: number): { href: string; download: string } {
  return { href: addressOf('GET /ledger/receipts/:index', { index }).address, download: `receipt-${index}.json` }
}
