import type { RequestListener } from 'node:http'
import { LIMITS } from '@/lib/model/limits'
import type { Context } from '@/lib/server/context'
import { NO_ANSWER } from '@/lib/server/database/outage'
import { answering } from './routing'

/** It needs nothing of Next, and asks again by itself. */
const OUTAGE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="5">
<title>Unavailable · evseal</title>
<main style="font: 15px/1.5 system-ui, sans-serif; max-width: 28rem; margin: 20vh auto; padding: 0 1rem; text-align: center">
<img src="/icon.svg" alt="" width="32" height="32">
<h1 style="font-size: 1.125rem">evseal is unavailable</h1>
<p>${NO_ANSWER}</p>
<p>Unsent drafts are kept in this browser. This page reloads by itself.</p>
</main>
</html>
`

/** What must not reach Next: it reads a stranger's body whatever its size, and shows every failure as its own. */
export function guardPortal({ pulse }: Context, portal: RequestListener): RequestListener {
  return (request, response) => {
    const { url = '/', headers } = request
    if (Number(headers['content-length']) > LIMITS.formSize)
      return answering(413, `A form may hold ${LIMITS.formSize / 1024} KiB at most.`)(request, response)
    if (headers['transfer-encoding']) return answering(411, 'A form has to state its length.')(request, response)
    if (!pulse.isDown || /^\/(_next\/|workers\/|api\/|icon\.svg)/.test(url)) return portal(request, response)
    response
      .writeHead(503, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store', 'retry-after': '5' })
      .end(OUTAGE_PAGE)
  }
}
