// Builds the portal. With --editor, it builds only what the editor loads from public/, which Next does not bundle.

import { execFileSync } from 'node:child_process'
import { build } from 'esbuild'

await build({
  entryPoints: {
    monaco: 'components/editor/monaco/main.ts',
    'monaco-worker': 'monaco-editor/editor/editor.worker',
    'check-worker': 'components/editor/worker/main.ts',
  },
  outdir: 'public/workers',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  loader: { '.ttf': 'file' },
  logLevel: 'warning',
})

if (!process.argv.includes('--editor')) {
  execFileSync('npx', ['next', 'build'], { env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' }, stdio: 'inherit' })
}
