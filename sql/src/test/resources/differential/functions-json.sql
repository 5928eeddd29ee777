TABLE json_1 AS SELECT arrayJoin(['', 'x', '{}', '{"a":1} x', '{"a":1,}', '{"a":01}', '[1, "b", [2], {"a": 3}]',
    ' {"a": -12, "b": [1.0, 2.5e3, null], "a": 2} ', '{"a":1.7}', '{"a":-0.5}', '{"a":"12"}', '{"a":"-1.5e1"}',
    '{"a":" 1"}', '{"a":"é\\n\\u00e9\\/\\u2028"}', '{"a":true}', '{"a":null}', '{"a":18446744073709551615}',
    '{"a":1e30}', '{"a":300}', '{"a":127.5}', '{"a":"inf"}', '{"a":0}', '{"a":{"":0, "k,":[ ]}}',
    '{"a":[{"b":"c"}, "d"]}', '7', NULL]) AS j
j, isValidJSON(j), JSONHas(j, 'a'), JSONHas(j, 4, 'a'), JSONHas(j, 0), JSONLength(j), JSONLength(j, 'a'),
    JSONType(j), JSONType(j, 'a') FROM json_1
* WITH '{"a":"é\\n\\u00e9\\/\\u2028"}' AS j SELECT isValidJSON(j), JSONHas(j, 'a'), JSONHas(j, 4, 'a'), JSONHas(j, 0), JSONLength(j), JSONLength(j, 'a'),
    JSONType(j), JSONType(j, 'a')
j, JSONExtractString(j, 'a'), JSONExtractString(j, 'a', 1, 'b'), JSONExtractRaw(j), JSONExtractRaw(j, -1),
    JSONExtractRaw(j, 'b', 3) FROM json_1
* WITH '{"a":"é\\n\\u00e9\\/\\u2028"}' AS j SELECT JSONExtractString(j, 'a'), JSONExtractString(j, 'a', 1, 'b'), JSONExtractRaw(j), JSONExtractRaw(j, -1),
    JSONExtractRaw(j, 'b', 3)
j, JSONExtractInt(j, 'a'), JSONExtractUInt(j, 'a'), JSONExtractFloat(j, 'a'), JSONExtractBool(j, 'a'),
    JSONExtractInt(j) FROM json_1
* WITH '{"a":"é\\n\\u00e9\\/\\u2028"}' AS j SELECT JSONExtractInt(j, 'a'), JSONExtractUInt(j, 'a'), JSONExtractFloat(j, 'a'), JSONExtractBool(j, 'a'),
    JSONExtractInt(j)
j, JSONExtractKeys(ifNull(j, '')), JSONExtractKeys(ifNull(j, ''), 'a'), JSONExtractArrayRaw(ifNull(j, '')),
    JSONExtractArrayRaw(ifNull(j, ''), 'a') FROM json_1
* WITH '{"a":"é\\n\\u00e9\\/\\u2028"}' AS j SELECT JSONExtractKeys(ifNull(j, '')), JSONExtractKeys(ifNull(j, ''), 'a'), JSONExtractArrayRaw(ifNull(j, '')),
    JSONExtractArrayRaw(ifNull(j, ''), 'a')
j, JSONExtract(j, 'a', 'Int8'), JSONExtract(j, 'a', 'Nullable(UInt16)'),
    JSONExtract(j, 'a', 'Nullable(String)'), JSONExtract(j, 'a', 'Nullable(Float64)'), JSONExtract(j, 'a', 'Bool'),
    JSONExtract(j, 'a', 'Nullable(Bool)') FROM json_1
* WITH '{"a":"é\\n\\u00e9\\/\\u2028"}' AS j SELECT JSONExtract(j, 'a', 'Int8'), JSONExtract(j, 'a', 'Nullable(UInt16)'), JSONExtract(j, 'a', 'Nullable(String)'),
    JSONExtract(j, 'a', 'Nullable(Float64)'), JSONExtract(j, 'a', 'Bool'), JSONExtract(j, 'a', 'Nullable(Bool)')

TABLE json_2 AS SELECT arrayJoin(range(-3, 4)) AS n
n, JSONExtractInt('[10, 20]', n), JSONExtractString('{"1": "a"}', toString(n)) FROM json_2
* WITH -2 AS n SELECT JSONExtractInt('[10, 20]', n), JSONExtractString('{"1": "a"}', toString(n))

! beyond 64 bits ! JSONExtractInt('{"a": 1, "b": 99999999999999999999}', 'a')
! does not support the type ! JSONExtract('[1]', 'Array(UInt8)')
