// The files that a schema may import without supplying them: the wire shapes of Protobuf's own, and of those that
// registries have built in.

const WRAPPERS = Object.entries({
  Double: 'double',
  Float: 'float',
  Int64: 'int64',
  UInt64: 'uint64',
  Int32: 'int32',
  UInt32: 'uint32',
  Bool: 'bool',
  String: 'string',
  Bytes: 'bytes',
})
const OPTION_TARGETS = 'File Message Field Oneof Enum EnumValue Service Method ExtensionRange'.split(' ')
const DESCRIPTORS = ['', 'File', 'Field', 'Oneof', 'Enum', 'EnumValue', 'Service', 'Method']

/** Messages that are named, but never looked into: both sides of a comparison have the same one. */
function opaque(names: string[]): string {
  return names.map((name) => `message ${name} {}`).join(' ')
}

function enumeration(name: string, values: string): string {
  return `enum ${name} { ${values.replace(/\w+/g, (value) => `${value} = ${values.split(' ').indexOf(value)};`)} }`
}

const BODIES = new Map(
  Object.entries({
    'google/protobuf/any': 'message Any { string type_url = 1; bytes value = 2; }',
    'google/protobuf/api': opaque(['Api', 'Method', 'Mixin']),
    'google/protobuf/descriptor': opaque([
      ...OPTION_TARGETS.map((target) => `${target}Options`),
      ...DESCRIPTORS.map((subject) => `${subject}DescriptorProto`),
      'FileDescriptorSet',
      'FeatureSet',
    ]),
    'google/protobuf/duration': 'message Duration { int64 seconds = 1; int32 nanos = 2; }',
    'google/protobuf/empty': 'message Empty {}',
    'google/protobuf/field_mask': 'message FieldMask { repeated string paths = 1; }',
    'google/protobuf/source_context': 'message SourceContext { string file_name = 1; }',
    'google/protobuf/struct': `
      message Struct { map<string, Value> fields = 1; }
      message ListValue { repeated Value values = 1; }
      enum NullValue { NULL_VALUE = 0; }
      message Value { oneof kind {
        NullValue null_value = 1; double number_value = 2; string string_value = 3;
        bool bool_value = 4; Struct struct_value = 5; ListValue list_value = 6;
      } }`,
    'google/protobuf/timestamp': 'message Timestamp { int64 seconds = 1; int32 nanos = 2; }',
    'google/protobuf/type':
      opaque(['Type', 'Field', 'Enum', 'EnumValue', 'Option']) +
      enumeration('Syntax', 'SYNTAX_PROTO2 SYNTAX_PROTO3 SYNTAX_EDITIONS'),
    'google/protobuf/wrappers': WRAPPERS.map(([name, type]) => `message ${name}Value { ${type} value = 1; }`).join(' '),
    'google/protobuf/cpp_features': '',
    'google/protobuf/go_features': '',
    'google/protobuf/java_features': '',
    'google/rpc/status':
      'import "google/protobuf/any.proto"; message Status { int32 code = 1; string message = 2; repeated google.protobuf.Any details = 3; }',
    'google/type/calendar_period': enumeration(
      'CalendarPeriod',
      'CALENDAR_PERIOD_UNSPECIFIED DAY WEEK FORTNIGHT MONTH QUARTER HALF YEAR',
    ),
    'google/type/color': `import "google/protobuf/wrappers.proto";
      message Color { float red = 1; float green = 2; float blue = 3; google.protobuf.FloatValue alpha = 4; }`,
    'google/type/date': 'message Date { int32 year = 1; int32 month = 2; int32 day = 3; }',
    'google/type/datetime': `import "google/protobuf/duration.proto";
      message DateTime {
        int32 year = 1; int32 month = 2; int32 day = 3; int32 hours = 4; int32 minutes = 5; int32 seconds = 6; int32 nanos = 7;
        oneof time_offset { google.protobuf.Duration utc_offset = 8; TimeZone time_zone = 9; }
      }
      message TimeZone { string id = 1; string version = 2; }`,
    'google/type/dayofweek': enumeration(
      'DayOfWeek',
      'DAY_OF_WEEK_UNSPECIFIED MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY',
    ),
    'google/type/decimal': 'message Decimal { string value = 1; }',
    'google/type/expr':
      'message Expr { string expression = 1; string title = 2; string description = 3; string location = 4; }',
    'google/type/fraction': 'message Fraction { int64 numerator = 1; int64 denominator = 2; }',
    'google/type/interval': `import "google/protobuf/timestamp.proto";
      message Interval { google.protobuf.Timestamp start_time = 1; google.protobuf.Timestamp end_time = 2; }`,
    'google/type/latlng': 'message LatLng { double latitude = 1; double longitude = 2; }',
    'google/type/localized_text': 'message LocalizedText { string text = 1; string language_code = 2; }',
    'google/type/money': 'message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }',
    'google/type/month': enumeration(
      'Month',
      'MONTH_UNSPECIFIED JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
    ),
    'google/type/phone_number': `message PhoneNumber {
        message ShortCode { string region_code = 1; string number = 2; }
        oneof kind { string e164_number = 1; ShortCode short_code = 2; }
        string extension = 3;
      }`,
    'google/type/postal_address': `message PostalAddress {
        int32 revision = 1; string region_code = 2; string language_code = 3; string postal_code = 4; string sorting_code = 5;
        string administrative_area = 6; string locality = 7; string sublocality = 8;
        repeated string address_lines = 9; repeated string recipients = 10; string organization = 11;
      }`,
    'google/type/quaternion': 'message Quaternion { double x = 1; double y = 2; double z = 3; double w = 4; }',
    'google/type/timeofday':
      'message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }',
    'confluent/meta': `import "google/protobuf/descriptor.proto";
      message Meta { string doc = 1; map<string, string> params = 2; repeated string tags = 3; }
      extend google.protobuf.FileOptions { Meta file_meta = 1088; }
      extend google.protobuf.MessageOptions { Meta message_meta = 1088; }
      extend google.protobuf.FieldOptions { Meta field_meta = 1088; }
      extend google.protobuf.EnumOptions { Meta enum_meta = 1088; }
      extend google.protobuf.EnumValueOptions { Meta enum_value_meta = 1088; }`,
    'confluent/type/decimal': 'message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }',
  }),
)

export function isBuiltIn(file: { package: string }): boolean {
  return /^(google\.(protobuf|type|rpc)|confluent\.type)$/.test(file.package)
}

export function wellKnownText(path: string): string | undefined {
  const body = path.endsWith('.proto') ? BODIES.get(path.slice(0, -'.proto'.length)) : undefined
  if (body === undefined) return undefined
  return `syntax = "proto3"; package ${path.split('/').slice(0, -1).join('.')}; ${body}`
}
