import type * as Bundle from './monaco/main'

export type Monaco = typeof Bundle

const ADDRESS = '/workers/monaco'

function loadStyles(): Promise<unknown> {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: `${ADDRESS}.css` })
  return new Promise((resolve, reject) => {
    link.onload = resolve
    link.onerror = reject
    document.head.append(link)
  })
}

let loading: Promise<Monaco> | undefined

/** Monaco measures its font once, so that is loaded first too. */
export function loadMonaco(): Promise<Monaco> {
  return (loading ??= Promise.all([
    import(/* webpackIgnore: true */ `${ADDRESS}.js`) as Promise<Monaco>,
    loadStyles(),
    document.fonts.load("12px 'JetBrains Mono Variable'").catch(() => undefined),
  ]).then(([monaco]) => monaco))
}
