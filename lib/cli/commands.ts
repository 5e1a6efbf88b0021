export interface Command {
  name: string
  arguments: string
  summary: string
  options?: Record<string, string>
  /** Each command loads only its own code. It resolves to the exit code. */
  load(): Promise<{ run(args: string[]): Promise<number> }>
}

export const COMMANDS: Command[] = [
  {
    name: 'serve',
    arguments: '',
    summary: 'Run the server and the portal',
    options: {
      '--port N': 'The default is 3000; 0 picks a free port',
      '--host H': 'The default is 127.0.0.1',
      '--data DIR': 'Where the embedded database lives; the default is .evseal',
      '--demo': 'A sample catalog and one-click roles, thrown away unless --data is given',
      '--no-portal': 'Serve the API alone',
    },
    load: () => import('./serve'),
  },
  {
    name: 'diff',
    arguments: 'OLD NEW',
    summary: 'Compare two schema files, offline',
    options: {
      '--format F': 'avro, json-schema, protobuf or json-structure; the default follows from the files',
      '--level L': 'BACKWARD (the default), FORWARD or FULL',
      '--writers W': 'declared (the default) or open',
      '--draft D': 'For a JSON Schema with no $schema; the default is draft-07',
    },
    load: () => import('./diff'),
  },
  {
    name: 'check',
    arguments: 'PATH…',
    summary: 'Run the rules on catalog files, manifests and schema files',
    options: {
      '--base GIT_REF': 'Report only what has changed since the branch left that revision',
      '--against URL': 'Check against an evseal, or any Confluent-compatible registry',
      '--output O': 'text (the default), json, sarif, github or markdown',
    },
    load: () => import('./check'),
  },
  {
    name: 'import',
    arguments: 'PATH… | URL',
    summary: 'Load files, or a live registry, into the catalog, as an admin',
    options: {
      '--owner TEAM': 'The owner of whatever names none',
      '--broker NAME': "The broker of manifests' channels of its protocol; once for each protocol",
      '--context NAME': "Keep a registry's ids in a context of their own",
      '--follow': "Keep taking a registry's new versions, for teams that are only observed",
    },
    load: () => import('./import'),
  },
  {
    name: 'export',
    arguments: 'DIR',
    summary: 'Write the catalog as files',
    options: { '--as A': 'catalog (the default), asyncapi, xregistry; or for Kafka properties, strimzi, prometheus' },
    load: () => import('./export'),
  },
  {
    name: 'propose',
    arguments: 'PATH… --title T',
    summary: 'Open a proposal from files, or update the one for a branch',
    options: {
      '--description D': 'Why, in Markdown',
      '--branch NAME': 'Keep one proposal for this branch',
      '--repository NAME': 'Tells apart branches of one name',
      '--link URL': 'The pull request',
      '--base GIT_REF': 'Propose only what has changed since that revision, removals included',
      '--remove KIND/NAME': 'Remove a resource; may be repeated',
    },
    load: () => import('./propose'),
  },
  {
    name: 'approve',
    arguments: 'ID',
    summary: 'Approve a proposal',
    options: {
      '--revision N': 'Refuse if the proposal has moved past this revision',
      '--field PATH': 'Sign only this protected field; may be repeated',
      '--comment TEXT': 'Add a comment',
    },
    load: () => import('./approve'),
  },
  {
    name: 'status',
    arguments: 'ID',
    summary: 'Show what a proposal still needs; exit 0 once it needs nothing',
    options: { '--wait DURATION': 'Wait for that, such as 30m' },
    load: () => import('./status'),
  },
  { name: 'publish', arguments: 'ID', summary: 'Publish an approved proposal', load: () => import('./publish') },
  {
    name: 'validate',
    arguments: 'FILE',
    summary: 'Check CloudEvents, one a line, against their contracts; - is standard input',
    options: {
      '--catalog PATH': 'Use these catalog files or manifests, offline; may be repeated',
      '--channel NAME': 'The default is any channel that carries the event',
    },
    load: () => import('./validate'),
  },
  {
    name: 'verify',
    arguments: '[FILE]',
    summary: 'Check the ledger at EVSEAL_URL, or offline an exported ledger or a receipt',
    options: {
      '--key KEY': 'A public key that you trust; may be repeated',
      '--checkpoint FILE': 'An earlier checkpoint, which the ledger must extend',
      '--schema FILE': 'With a receipt: the schema text that must be the approved one',
      '--save FILE': 'Write the ledger to a file',
      '--save-checkpoint FILE': 'Write the checkpoint to a file, if all holds',
    },
    load: () => import('./verify'),
  },
  {
    name: 'backup',
    arguments: 'FILE',
    summary: 'Save everything but the secret, from EVSEAL_URL as an admin',
    options: { '--data DIR': "Read a stopped instance's folder, or DATABASE_URL if that is set" },
    load: () => import('./backup'),
  },
  {
    name: 'restore',
    arguments: 'FILE',
    summary: 'Load a backup into a new instance: at DATABASE_URL, or else EVSEAL_URL',
    options: {
      '--data DIR': 'Write to this folder, with no server running',
      '--secret-file FILE': "The backed-up instance's secret; the default is EVSEAL_SECRET",
    },
    load: () => import('./restore'),
  },
  {
    name: 'reset-password',
    arguments: 'EMAIL',
    summary: 'Give an account a new password, on the machine that has the database',
    options: { '--data DIR': "A stopped instance's folder; the default is .evseal" },
    load: () => import('./reset-password'),
  },
  {
    name: 'generate',
    arguments: 'MANIFEST [-- ARGUMENT…]',
    summary: "Write typed TypeScript producers for a manifest, or another generator's output",
    options: {
      '--out DIR': 'The default is "generated", beside the manifest',
      '--generator PROGRAM': 'Run this, such as xrcg, with the arguments after --',
      '--pin VERSION': "The version that it must have; the default is the lock file's",
      '--force': 'Overwrite files that were edited, or never generated',
    },
    load: () => import('./generate'),
  },
  {
    name: 'docs',
    arguments: 'MANIFEST',
    summary: 'Write EVENTS.md for a manifest, with its hit list and discrepancies',
    options: {
      '--out DIR': "The default is the manifest's folder",
      '--force': 'Overwrite a file that was edited, or never generated',
    },
    load: () => import('./docs'),
  },
  { name: 'mcp', arguments: '', summary: 'Serve MCP over standard input and output', load: () => import('./mcp') },
]

function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([first]) => first.length))
  return rows.map(([first, second]) => `  ${first.padEnd(width)}  ${second}`).join('\n')
}

export function usageOf({ name, arguments: positionals, summary, options }: Command): string {
  const rows = Object.entries({ ...options, '--json': 'Print one JSON value' })
  return `Usage: ${['evseal', name, positionals].filter(Boolean).join(' ')} [options]\n\n${summary}.\n\n${table(rows)}`
}

export function overview(): string {
  return [
    'Usage: evseal COMMAND [options]',
    table(COMMANDS.map(({ name, summary }) => [name, summary])),
    'Commands that need a server read EVSEAL_URL and EVSEAL_TOKEN.\nExit 0: passes. 1: findings that block, or a refusal. 2: unusable input or usage.',
  ].join('\n\n')
}
