import { MANIFEST_ENDING } from '@/lib/interchange/xregistry/vocabulary'

export const lockPathOf = (manifest: string): string => `${manifest.replace(MANIFEST_ENDING, '')}.evseal.lock`
