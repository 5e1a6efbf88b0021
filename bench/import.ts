import { corpusPath, hasCorpora } from '@/lib/testing/corpora'
import { Instance } from '@/lib/testing/instance'
import { registryClient, withOptional } from '@/lib/testing/registry'
import type { Row } from './measure'

const READ_EVERY_MILLISECONDS = 10

/** Into a new instance on the embedded database, while a reader keeps asking for what is already there. */
export async function rows(): Promise<Row[]> {
  if (!hasCorpora) return []
  const instance = await Instance.withAdmin()
  try {
    const { token } = await instance.admin('POST /tokens', { name: 'bench' })
    const registry = registryClient(
      () => instance.url,
      () => token,
    )
    const id = await registry.register('dev.read', withOptional())
    const reads: Promise<number>[] = []
    const reader = setInterval(() => {
      const asked = performance.now()
      reads.push(registry.get(`/schemas/ids/${id}`).then(() => performance.now() - asked))
    }, READ_EVERY_MILLISECONDS)
    const start = performance.now()
    const { code, stderr } = await instance.evseal(token, ['import', corpusPath('xreg'), '--owner', 'feeds'])
    await instance.admin('GET /resources', {})
    const figure = performance.now() - start
    clearInterval(reader)
    if (code !== 0) throw new Error(stderr)

    const waits = (await Promise.all(reads)).sort((first, second) => first - second)
    return [
      { work: 'evseal import, the 118 manifests', figure, unit: 'ms', target: 5000 },
      {
        work: 'Registry reads during that import, 99th percentile',
        figure: waits[Math.floor(waits.length * 0.99)] ?? NaN,
        unit: 'ms',
        target: 20,
      },
    ]
  } finally {
    await instance.stop()
  }
}
