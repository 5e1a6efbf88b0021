import type { Instance } from '@/lib/testing/instance'

/** It throws on a line that is not JSON. */
export const logOf = ({ log }: Instance): { level: string; event: string; [fact: string]: unknown }[] =>
  log
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

export const healthOf = async ({ url }: Instance) => (await fetch(`${url}/healthz`)).status
