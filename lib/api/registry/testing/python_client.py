"""Sends one record through confluent-kafka's serializer and back, and prints what came of it as JSON.

The argument is JSON: url, token, topic, format, schema (Protobuf: a serialized FileDescriptorSet), value and config.
"""

import base64
import json
import sys

from confluent_kafka.schema_registry import SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.error import SchemaRegistryError
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory

job = json.loads(sys.argv[1])
config = job.get("config", {})
if job.get("inHeader"):
    config["schema.id.serializer"] = header_schema_id_serializer


def client():
    return SchemaRegistryClient({"url": job["url"], "basic.auth.user.info": f"python:{job['token']}"})


def round_trip(serializer, deserializer, value):
    context = SerializationContext(job["topic"], MessageField.VALUE, [])
    sent = serializer(value, context)
    return base64.b64encode(sent).decode(), deserializer(sent, context)


def protobuf():
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(base64.b64decode(job["schema"])).file:
        pool.Add(file)
    message = message_factory.GetMessageClass(pool.FindMessageTypeByName(job["message"]))
    sent, read = round_trip(
        ProtobufSerializer(message, client(), config),
        ProtobufDeserializer(message, {}, client()),
        json_format.ParseDict(job["value"], message()),
    )
    return sent, json_format.MessageToDict(read)


def avro():
    return round_trip(AvroSerializer(client(), job["schema"], conf=config), AvroDeserializer(client()), job["value"])


def json_schema():
    deserializer = JSONDeserializer(None, schema_registry_client=client())
    return round_trip(JSONSerializer(job["schema"], client(), conf=config), deserializer, job["value"])


try:
    sent, read = {"AVRO": avro, "JSON": json_schema, "PROTOBUF": protobuf}[job["format"]]()
    print(json.dumps({"sent": sent, "read": read}))
except SchemaRegistryError as error:
    print(json.dumps({"error": str(error)}))
