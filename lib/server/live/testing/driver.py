"""Plays the users of a cluster with librdkafka. Reads one JSON command a line, and answers each with a line."""

import base64
import json
import sys
import time

from confluent_kafka import Consumer, ConsumerGroupTopicPartitions, KafkaException, Producer, TopicPartition, admin

QUIET = {"log_level": 0}
servers = sys.argv[1]
if not servers:
    mock = Producer({**QUIET, "test.mock.num.brokers": 1})
    broker = next(iter(mock.list_topics(timeout=10).brokers.values()))
    servers = f"{broker.host}:{broker.port}"
CLUSTER = {**QUIET, "bootstrap.servers": servers}
client = admin.AdminClient(CLUSTER)


def wait(futures):
    return [future.result(300) for future in futures.values()]


def decode(text):
    return None if text is None else base64.b64decode(text)


def encode(data):
    return None if data is None else base64.b64encode(data).decode()


def create_topics(topics):
    for start in range(0, len(topics), 500):
        batch = topics[start : start + 500]
        wait(client.create_topics([admin.NewTopic(t["name"], t.get("partitions", 1), 1, config=t.get("config", {})) for t in batch]))
        while not {t["name"] for t in batch} <= client.list_topics(timeout=120).topics.keys():
            time.sleep(0.2)


def touch(topic):
    mock.list_topics(topic, timeout=10)


def remove(prefix):
    groups = [g.group_id for g in client.list_consumer_groups().result(60).valid if g.group_id.startswith(prefix)]
    topics = [name for name in client.list_topics(timeout=60).topics if name.startswith(prefix)]
    if groups:
        wait(client.delete_consumer_groups(groups))
    if topics:
        wait(client.delete_topics(topics))


def produce(records, codec="none", transaction=None):
    settings = {**CLUSTER, "compression.type": codec, "linger.ms": 50}
    producer = Producer({**settings, "transactional.id": "evseal-test"} if transaction else settings)
    if transaction:
        producer.init_transactions(60)
        producer.begin_transaction()
    failures = []
    for r in records:
        headers = [(name, decode(value)) for name, value in r["headers"]]
        producer.produce(r["topic"], decode(r["value"]), decode(r["key"]), r["partition"], lambda error, _: error and failures.append(error), headers=headers)
    if producer.flush(120) or failures:
        raise KafkaException(failures[:1])
    if transaction:
        (producer.commit_transaction if transaction == "commit" else producer.abort_transaction)(60)


def commit(groups, attempts=20):
    """A new cluster has no coordinator until one has been asked for."""
    try:
        commit_once(groups)
    except KafkaException:
        if attempts == 0:
            raise
        time.sleep(0.5)
        commit(groups, attempts - 1)


def commit_once(groups):
    futures = {}
    for group, offsets in groups.items():
        futures |= client.alter_consumer_group_offsets([ConsumerGroupTopicPartitions(group, [TopicPartition(*offset) for offset in offsets])])
    for result in wait(futures):
        for partition in result.topic_partitions:
            if partition.error:
                raise KafkaException(partition.error)


def consume(topic, count, group="evseal-test-reader", commits=False):
    """Reads partition 0 from where the group stands."""
    consumer = Consumer({**CLUSTER, "group.id": group, "auto.offset.reset": "earliest", "enable.auto.commit": False, "fetch.wait.max.ms": 20})
    consumer.assign([TopicPartition(topic, 0)])
    messages = consumer.consume(count, 30)
    if commits:
        consumer.commit(asynchronous=False)
    consumer.close()
    return [
        {"offset": m.offset(), "key": encode(m.key()), "value": encode(m.value()), "headers": [(n, encode(v)) for n, v in m.headers() or []]}
        for m in messages
    ]


def set_acls(principal, acls):
    """Replaces all that a principal has."""
    kinds = admin.ResourceType, admin.ResourcePatternType, admin.AclOperation, admin.AclPermissionType
    kind, pattern, operation, permission = kinds
    wait(client.delete_acls([admin.AclBindingFilter(kind.ANY, None, pattern.ANY, principal, None, operation.ANY, permission.ANY)]))
    bindings = [admin.AclBinding(a["on"], a["name"], a.get("pattern", "literal"), principal, "*", a["operation"], "allow") for a in acls]
    if bindings:
        wait(client.create_acls(bindings))


print(json.dumps({"result": servers}), flush=True)
for line in sys.stdin:
    command, arguments = json.loads(line)
    try:
        print(json.dumps({"result": globals()[command](**arguments)}), flush=True)
    except Exception as error:
        print(json.dumps({"error": f"{command}: {error!r}"}), flush=True)
