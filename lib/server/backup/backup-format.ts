// A backup is gzipped JSON, one value a line: a header; for each table ["table", NAME] and then its rows; and ["end"].
// It names the migrations that shaped its rows, so any later release can rebuild those tables and migrate them.

import * as z from 'zod'

export const backupHeader = z.object({
  format: z.literal('evseal-backup'),
  migrations: z.array(z.string()).min(1),
  takenAt: z.string(),
  note: z.string(),
})
export type BackupHeader = z.infer<typeof backupHeader>

export const marker = z.union([z.tuple([z.literal('table'), z.string()]), z.tuple([z.literal('end')])])
export type Marker = z.infer<typeof marker>

export const SECRET_NOTE =
  'It does not hold the secret that its signing key and credentials are encrypted under. Keep EVSEAL_SECRET, or the file "secret" in the data folder, to restore it.'
