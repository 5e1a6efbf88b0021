/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  // The address that the server prints. Next trusts only localhost by itself.
  allowedDevOrigins: ['127.0.0.1'],
  agentRules: false,
  // `npm test` checks types, for the whole project.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    root: import.meta.dirname,
    // The renderer needs the parser's models alone. The parser itself needs eval, and runs on the server.
    resolveAlias: {
      '@asyncapi/parser': './components/asyncapi/parser-models.ts',
      '@asyncapi/parser/cjs/document': './components/asyncapi/parser-models.ts',
      '@asyncapi/specs': './components/asyncapi/parser-only.ts',
      '@stoplight/spectral-core': './components/asyncapi/parser-only.ts',
    },
  },
}

export default config
