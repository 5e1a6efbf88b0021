// These compare the catalog with a running broker, so lib/live applies them, and only where a broker is connected.

import { defineRule, type Rule } from '../rule'

const drift = (id: string, requires: string, why: string): Rule =>
  defineRule({ id: `drift/${id}`, requires, why, severity: 'warning' })

export const DRIFT = {
  partitions: drift(
    'partitions',
    'A topic has as many partitions as its channel states.',
    'Another count sends a key to another partition, which breaks its order.',
  ),
  retention: drift(
    'retention',
    "A topic's `retention.ms` is its channel's retention.",
    'A shorter one loses records that consumers count on, and a longer one keeps personal data past its time.',
  ),
  cleanup: drift(
    'cleanup',
    "A topic's `cleanup.policy` is its channel's cleanup.",
    'Compaction drops events that share a key, and deletion drops state that was meant to stay.',
  ),
  replication: drift(
    'replication',
    'A topic has as many replicas as its channel states.',
    'With fewer copies, it survives fewer failures than was approved.',
  ),
  minInSync: drift(
    'min-in-sync',
    "A topic's `min.insync.replicas` is what its channel states.",
    'A lower one acknowledges writes that one failure can lose, and a higher one refuses writes sooner.',
  ),
  missingTopic: drift(
    'missing-topic',
    'A channel that is not retired has its topic.',
    'Its first producer fails, or creates it with the defaults of the broker.',
  ),
  missingGroup: drift(
    'missing-group',
    'A declared consumer group exists.',
    'The service is not running, or it runs under a name whose lag nobody watches.',
  ),
  undeclaredTopic: drift(
    'undeclared-topic',
    'Every topic has a channel.',
    'Nobody owns it, and no change to it is reviewed.',
  ),
  undeclaredGroup: drift(
    'undeclared-group',
    'Every consumer group belongs to a service, which declares each channel that it reads.',
    'A change that hurts it is published without its team being asked.',
  ),
  deadLetterAccess: drift(
    'dead-letter-access',
    'Whoever may read a dead-letter topic may also read its primary, by the ACLs on the broker.',
    'Failed records hold the same data as good ones.',
  ),
  unknown: drift(
    'unknown',
    'A connected broker answers all that it is asked.',
    'While it does not, drift goes unseen and no threshold can notify anyone.',
  ),
}
