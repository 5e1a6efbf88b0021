import { builtinModules } from 'node:module'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import typescript from 'typescript-eslint'

// A folder of lib/ may import only the folders before it.
const PURE_LAYERS = ['model', 'formats', 'sources', 'rules', 'review', 'ledger', 'interchange', 'live']
const LAYERS = [...PURE_LAYERS, 'runtime', 'server', 'api', 'client', 'cli']
const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**']

const PLATFORM = {
  regex: `^(node:.*|${builtinModules.join('|')}|(react|react-dom|next|pg|@prisma)(/.*)?)$`,
  message: 'The engine also runs in a browser worker, so it imports no Node, React or database module.',
}

function layerRules(layer, position) {
  const later = [...LAYERS.slice(position + 1), 'testing'].join('|')
  const patterns = [
    { regex: `^(@/lib/|(\\.\\./)+)(${later})/|^@/(app|components)/`, message: `lib/${layer} sits below that folder.` },
    ...(PURE_LAYERS.includes(layer) ? [PLATFORM] : []),
  ]
  return { files: [`lib/${layer}/**`], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } }
}

export default defineConfig(
  globalIgnores(['.next', 'dist', 'public', 'lib/server/database/generated', 'next-env.d.ts', 'test-results']),
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  { files: ['{app,components,lib/client}/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  LAYERS.map(layerRules),
)
