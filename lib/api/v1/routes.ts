import { acceptInvitation, getInvitation, inviteUser, revokeInvitation } from '@/lib/server/accounts/invitations'
import { changePassword, getMe } from '@/lib/server/accounts/me'
import { createTeam, listTeams, updateTeam } from '@/lib/server/accounts/teams'
import { createToken, listTokens, revokeToken } from '@/lib/server/accounts/tokens'
import { listUsers, updateUser } from '@/lib/server/accounts/users'
import { exportCatalog } from '@/lib/server/catalog/export-catalog'
import { getAsyncApi } from '@/lib/server/catalog/get-asyncapi'
import { getChannel } from '@/lib/server/catalog/get-channel'
import { getEvent } from '@/lib/server/catalog/get-event'
import { getHealth } from '@/lib/server/catalog/get-health'
import { getHistory } from '@/lib/server/catalog/get-history'
import { getKafkaFiles } from '@/lib/server/catalog/get-kafka-files'
import { getMap } from '@/lib/server/catalog/get-map'
import { getResource } from '@/lib/server/catalog/get-resource'
import { getSchema } from '@/lib/server/catalog/get-schema'
import { getSchemaDiff } from '@/lib/server/catalog/get-schema-diff'
import { getSchemaHistory } from '@/lib/server/catalog/get-schema-history'
import { getService } from '@/lib/server/catalog/get-service'
import { getSnippets } from '@/lib/server/catalog/get-snippets'
import { importFiles, previewImport } from '@/lib/server/catalog/import-files'
import { countResources, listResources } from '@/lib/server/catalog/list-resources'
import { listRules } from '@/lib/server/catalog/list-rules'
import { search } from '@/lib/server/search/search'
import { getImport, startImport } from '@/lib/server/connections/import-registry'
import {
  compareNow,
  createConnection,
  listConnections,
  removeConnection,
  updateConnection,
} from '@/lib/server/connections/manage-connections'
import { getProposalStages, getRegistryVerdict, tryProposal } from '@/lib/server/connections/proposal-stages'
import { getRegistryHealth } from '@/lib/server/connections/registry-health'
import { deploySchema, getSchemaStages } from '@/lib/server/connections/schema-stages'
import { getContract } from '@/lib/server/contracts/get-contract'
import { validateEvents } from '@/lib/server/contracts/validate-events'
import { exportLedger } from '@/lib/server/ledger/export-ledger'
import { getCheckpoint } from '@/lib/server/ledger/get-checkpoint'
import { getReceipt } from '@/lib/server/ledger/get-receipt'
import { listEntries } from '@/lib/server/ledger/list-entries'
import { rotateKey } from '@/lib/server/ledger/rotate-key'
import {
  listBrokerConnections,
  removeBrokerConnection,
  saveBrokerConnection,
  testBrokerConnection,
} from '@/lib/server/live/broker-connections'
import { checkConformance } from '@/lib/server/live/check-conformance'
import { discoverBroker } from '@/lib/server/live/discover-broker'
import { getChannelCharts, getServiceCharts } from '@/lib/server/live/get-charts'
import { getChannelLive, getLive, getProposalLive, getServiceLive } from '@/lib/server/live/get-live'
import { listDeliveries, retryDelivery } from '@/lib/server/notifications/deliveries'
import { follow, listFollows, unfollow } from '@/lib/server/notifications/follows'
import { listNotifications, markNotificationsRead } from '@/lib/server/notifications/my-notifications'
import { createWebhook, listWebhooks, removeWebhook } from '@/lib/server/notifications/webhooks'
import { checkDraft } from '@/lib/server/proposals/check-draft'
import { addComment, eraseComment, resolveThread } from '@/lib/server/proposals/comments'
import { draftHistory } from '@/lib/server/proposals/draft-history'
import { draftMigrationPlan } from '@/lib/server/proposals/draft-migration-plan'
import { draftNextVersion } from '@/lib/server/proposals/draft-next-version'
import { draftWaiver } from '@/lib/server/proposals/draft-waiver'
import { confirmEmergency, requestEmergency, reviewEmergency } from '@/lib/server/proposals/emergency'
import { getDraftStart } from '@/lib/server/proposals/get-draft-start'
import { getProposal } from '@/lib/server/proposals/get-proposal'
import { getProposalFiles } from '@/lib/server/proposals/get-proposal-files'
import { draftAssignment, draftConsumer, draftEvent } from '@/lib/server/proposals/guided-drafts'
import { getInbox, listProposals } from '@/lib/server/proposals/list-proposals'
import { openProposal } from '@/lib/server/proposals/open-proposal'
import { checkFiles, proposeFiles } from '@/lib/server/proposals/propose-files'
import { publishProposal } from '@/lib/server/proposals/publish-proposal'
import { rebaseProposal } from '@/lib/server/proposals/rebase-proposal'
import { reviseProposal } from '@/lib/server/proposals/revise-proposal'
import { vote } from '@/lib/server/proposals/vote'
import { withdrawProposal } from '@/lib/server/proposals/withdraw-proposal'
import { allowHosts, listAllowedHosts } from '@/lib/server/sources/allowed-hosts'
import { auditSource, draftChannelOfGroup, draftEventOfRow } from '@/lib/server/sources/source-drafts'
import { seedRows, takeSample } from '@/lib/server/sources/upstream'

/** All of /api/v1. A use case's input is the path's parameters with the query (GET, DELETE) or the JSON body. */
export const ROUTES = {
  'GET /search': search,
  'GET /resources': countResources,
  'GET /resources/:kind': listResources,
  'GET /resources/:kind/:name': getResource,
  'GET /resources/:kind/:name/history': getHistory,
  'GET /resources/:kind/:name/asyncapi': getAsyncApi,
  'GET /resources/:kind/:name/kafka-files': getKafkaFiles,
  'GET /events/:name': getEvent,
  'GET /events/:name/snippets': getSnippets,
  'GET /channels/:name': getChannel,
  'GET /channels/:name/contract': getContract,
  'GET /services/:name': getService,
  'GET /map': getMap,
  'GET /schemas/:name': getSchema,
  'GET /schemas/:name/diff': getSchemaDiff,
  'GET /schemas/:name/history': getSchemaHistory,
  'GET /rules': listRules,
  'GET /health': getHealth,
  'GET /export': exportCatalog,
  'POST /imports': importFiles,
  'POST /imports/preview': previewImport,

  'POST /validations': validateEvents,
  'POST /checks': checkDraft,
  'POST /checks/files': checkFiles,
  'GET /drafts/start': getDraftStart,
  'POST /drafts/history': draftHistory,
  'POST /drafts/migration-plan': draftMigrationPlan,
  'POST /drafts/next-version': draftNextVersion,
  'POST /drafts/event': draftEvent,
  'POST /drafts/consumer': draftConsumer,
  'POST /drafts/assignment': draftAssignment,
  'POST /drafts/waiver': draftWaiver,
  'GET /inbox': getInbox,
  'GET /proposals': listProposals,
  'POST /proposals': openProposal,
  'POST /proposals/files': proposeFiles,
  'GET /proposals/:id': getProposal,
  'GET /proposals/:id/files': getProposalFiles,
  'POST /proposals/:id/revisions': reviseProposal,
  'POST /proposals/:id/rebase': rebaseProposal,
  'POST /proposals/:id/votes': vote,
  'POST /proposals/:id/comments': addComment,
  'POST /proposals/:id/publish': publishProposal,
  'POST /proposals/:id/withdraw': withdrawProposal,
  'POST /proposals/:id/emergency': requestEmergency,
  'POST /proposals/:id/emergency/confirm': confirmEmergency,
  'POST /proposals/:id/emergency/review': reviewEmergency,
  'PATCH /comments/:id': resolveThread,
  'DELETE /comments/:id': eraseComment,

  'GET /sources/:name/hosts': listAllowedHosts,
  'POST /sources/:name/hosts': allowHosts,
  'POST /sources/:name/rows': seedRows,
  'POST /sources/:name/samples': takeSample,
  'POST /sources/:name/audit': auditSource,
  'POST /sources/:name/channel': draftChannelOfGroup,
  'POST /drafts/row-event': draftEventOfRow,

  'POST /imports/registry': startImport,
  'GET /connections': listConnections,
  'POST /connections': createConnection,
  'PATCH /connections/:name': updateConnection,
  'DELETE /connections/:name': removeConnection,
  'GET /connections/:name/import': getImport,
  'POST /connections/:name/compare': compareNow,
  'GET /schemas/:name/stages': getSchemaStages,
  'POST /schemas/:name/stages/:connection': deploySchema,
  'GET /proposals/:id/stages': getProposalStages,
  'GET /proposals/:id/stages/:connection': getRegistryVerdict,
  'POST /proposals/:id/stages/:connection': tryProposal,
  'GET /health/registries': getRegistryHealth,

  'GET /live': getLive,
  'GET /channels/:name/live': getChannelLive,
  'GET /channels/:name/charts': getChannelCharts,
  'POST /channels/:name/conformance': checkConformance,
  'GET /services/:name/live': getServiceLive,
  'GET /services/:name/charts': getServiceCharts,
  'GET /proposals/:id/live': getProposalLive,
  'GET /brokers': listBrokerConnections,
  'POST /brokers/:name/connection': saveBrokerConnection,
  'DELETE /brokers/:name/connection': removeBrokerConnection,
  'POST /brokers/:name/connection/test': testBrokerConnection,
  'POST /brokers/:name/discovery': discoverBroker,

  'GET /ledger': listEntries,
  'GET /ledger/export': exportLedger,
  'GET /ledger/checkpoint': getCheckpoint,
  'GET /ledger/receipts/:index': getReceipt,
  'POST /ledger/keys': rotateKey,

  'GET /me': getMe,
  'POST /me/password': changePassword,
  'GET /notifications': listNotifications,
  'POST /notifications/read': markNotificationsRead,
  'GET /follows': listFollows,
  'POST /follows/:kind/:name': follow,
  'DELETE /follows/:kind/:name': unfollow,
  'GET /tokens': listTokens,
  'POST /tokens': createToken,
  'DELETE /tokens/:id': revokeToken,
  'GET /users': listUsers,
  'PATCH /users/:id': updateUser,
  'POST /invitations': inviteUser,
  'DELETE /invitations/:id': revokeInvitation,
  'GET /invitation': getInvitation,
  'POST /invitation/accept': acceptInvitation,
  'GET /teams': listTeams,
  'POST /teams': createTeam,
  'PATCH /teams/:name': updateTeam,
  'GET /webhooks': listWebhooks,
  'POST /webhooks': createWebhook,
  'DELETE /webhooks/:name': removeWebhook,
  'GET /deliveries': listDeliveries,
  'POST /deliveries/:id/retry': retryDelivery,
}

export type Routes = typeof ROUTES
