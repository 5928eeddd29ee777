TABLE conversion_1 AS SELECT arrayJoin([0, 1, 127, NULL]) AS x
x, toInt8(x), toInt16(x), toInt32(x), toInt64(x), toUInt8(x), toUInt16(x), toUInt32(x), toUInt64(x),
    toFloat32(x), toFloat64(x), toBool(x), toString(x), toDecimal32(x, 2), toDecimal64(x, 0), toDecimal128(x, 20) FROM conversion_1
* WITH 127 AS x SELECT toInt8(x), toInt16(x), toInt32(x), toInt64(x), toUInt8(x), toUInt16(x), toUInt32(x), toUInt64(x), toFloat32(x),
    toFloat64(x), toBool(x), toString(x), toDecimal32(x, 2), toDecimal64(x, 0), toDecimal128(x, 20)

TABLE conversion_2 AS SELECT arrayJoin([-2.5, 2.5, 0.129, -0.9, 100.0, NULL]) AS x
x, toInt8(x), toInt64(x), toFloat32(x), toString(x), toDecimal64(x, 2), accurateCastOrNull(x, 'Int8'),
    accurateCastOrNull(x, 'UInt8'), accurateCastOrNull(x, 'String') FROM conversion_2
* WITH -0.9 AS x SELECT toInt8(x), toInt64(x), toFloat32(x), toString(x), toDecimal64(x, 2), accurateCastOrNull(x, 'Int8'),
    accurateCastOrNull(x, 'UInt8'), accurateCastOrNull(x, 'String')

TABLE conversion_3 AS SELECT arrayJoin(['0', '-12', '+7', '007', NULL]) AS x
x, toInt8(x), toInt64(x), toFloat64(x), toDecimal32(x, 2) FROM conversion_3
* WITH '+7' AS x SELECT toInt8(x), toInt64(x), toFloat64(x), toDecimal32(x, 2)

TABLE conversion_4 AS SELECT arrayJoin(['', '0', '-0', '+1', '-1', '007', ' 1', '1 ', '1.0', '1e2', '0x10', '1_0', '-', 'x', '127', '128', '-129',
    '256', '65536', NULL]) AS x
x, toInt8OrNull(x), toInt16OrNull(x), toInt32OrNull(x), toInt64OrNull(x), toUInt8OrNull(x), toUInt16OrNull(x),
    toUInt32OrNull(x), toUInt64OrNull(x) FROM conversion_4
* WITH '0x10' AS x SELECT toInt8OrNull(x), toInt16OrNull(x), toInt32OrNull(x), toInt64OrNull(x), toUInt8OrNull(x), toUInt16OrNull(x),
    toUInt32OrNull(x), toUInt64OrNull(x)
x, toInt8OrZero(x), toInt16OrZero(x), toInt32OrZero(x), toInt64OrZero(x), toUInt8OrZero(x), toUInt16OrZero(x),
    toUInt32OrZero(x), toUInt64OrZero(x), accurateCastOrNull(x, 'Int8') FROM conversion_4
* WITH '0x10' AS x SELECT toInt8OrZero(x), toInt16OrZero(x), toInt32OrZero(x), toInt64OrZero(x), toUInt8OrZero(x), toUInt16OrZero(x),
    toUInt32OrZero(x), toUInt64OrZero(x), accurateCastOrNull(x, 'Int8')

TABLE conversion_5 AS SELECT arrayJoin(['2147483647', '2147483648', '4294967296', '9223372036854775807', '9223372036854775808', '18446744073709551615',
    '18446744073709551616', '-9223372036854775808']) AS x
x, toInt32OrNull(x), toUInt32OrNull(x), toInt64OrNull(x), toUInt64OrNull(x) FROM conversion_5
* WITH '9223372036854775808' AS x SELECT toInt32OrNull(x), toUInt32OrNull(x), toInt64OrNull(x), toUInt64OrNull(x)

TABLE conversion_6 AS SELECT arrayJoin(['', '1.5', '.5', '5.', '-0', '+1e3', '1e', '.', 'inf', '-Infinity', 'NaN', '1e400', '1e-400', '1e39', '0.1',
    '123456.789', ' 1', '1,5', NULL]) AS x
x, toFloat64OrNull(x), toFloat64OrZero(x), toFloat32OrNull(x), toFloat32OrZero(x) FROM conversion_6
* WITH '-Infinity' AS x SELECT toFloat64OrNull(x), toFloat64OrZero(x), toFloat32OrNull(x), toFloat32OrZero(x)

TABLE conversion_7 AS SELECT arrayJoin(['', '1.239', '-1.239', '.5', '1e2', '1e', 'x', '9999999.99', '10000000', ' 1', NULL]) AS x
x, toDecimal32OrNull(x, 2), toDecimal64OrNull(x, 1), toDecimal128OrNull(x, 20), toDecimal32OrZero(x, 2),
    toDecimal64OrZero(x, 0), toDecimal128OrZero(x, 3) FROM conversion_7
* WITH '1e' AS x SELECT toDecimal32OrNull(x, 2), toDecimal64OrNull(x, 1), toDecimal128OrNull(x, 20), toDecimal32OrZero(x, 2),
    toDecimal64OrZero(x, 0), toDecimal128OrZero(x, 3)

TABLE conversion_8 AS SELECT arrayJoin(['2024-02-29', '2024-1-5', '20240131', '2024/01/31', '2024-01-31 23:59:59', '2024-01-31T10:20:30', NULL]) AS x
x, toDate(x), toDate32(x), DATE(x) FROM conversion_8
* WITH '2024/01/31' AS x SELECT toDate(x), toDate32(x), DATE(x)

TABLE conversion_9 AS SELECT arrayJoin(['2024-02-29', '2024/01/31', '2024.01.31', '2024-01-31 23:59:59', '2024-01-31T10:20:30.98765',
    '2024-01-31T10:20:30+01:00', '2024-10-27 02:30:00', '1700000000', '1700000000123']) AS x
x, toDateTime(x), toDateTime(x, 'Europe/Berlin'), toDateTime64(x, 3), toDateTime64(x, 9, 'Asia/Kolkata'),
    toUnixTimestamp(x), toUnixTimestamp(x, 'Asia/Tokyo') FROM conversion_9
* WITH '2024-01-31T10:20:30.98765' AS x SELECT toDateTime(x), toDateTime(x, 'Europe/Berlin'), toDateTime64(x, 3), toDateTime64(x, 9, 'Asia/Kolkata'),
    toUnixTimestamp(x), toUnixTimestamp(x, 'Asia/Tokyo')

TABLE conversion_10 AS SELECT arrayJoin(['x', '31/12/2024', '2024-02-29', '2024-1-5', '2024/01/31', '2024-01-31 23:59:59', '2024-01-31 10:20',
    '2024-01-31T10:20:30.98765', '2024-01-31T10:20:30Z', '1700000000', '123', ' 2024-01-31', NULL]) AS x
x, toDateOrNull(x), toDateOrZero(x), toDate32OrNull(x), toDate32OrZero(x) FROM conversion_10
* WITH '2024-01-31 10:20' AS x SELECT toDateOrNull(x), toDateOrZero(x), toDate32OrNull(x), toDate32OrZero(x)
x, toDateTimeOrNull(x), toDateTimeOrZero(x, 'Asia/Tokyo') FROM conversion_10
* WITH '2024-01-31 10:20' AS x SELECT toDateTimeOrNull(x), toDateTimeOrZero(x, 'Asia/Tokyo')
x, toDateTime64OrNull(x), toDateTime64OrZero(x, 6, 'Asia/Tokyo') FROM conversion_10
* WITH '2024-01-31 10:20' AS x SELECT toDateTime64OrNull(x), toDateTime64OrZero(x, 6, 'Asia/Tokyo')

TABLE conversion_11 AS SELECT arrayJoin(['2024-02-29', '20240229', '2024-01-31 10:20', '2024-01-31T10:20:30.98765Z', '2024-01-31 10:20:30 -0530',
    '20240131102030', '1700000000', 'Sat, 18 Aug 2018 07:22:16 GMT', '5 Mar 2024']) AS x
x, parseDateTimeBestEffort(x), parseDateTimeBestEffort(x, 'Asia/Tokyo'), parseDateTime64BestEffort(x),
    parseDateTime64BestEffort(x, 6, 'Asia/Tokyo') FROM conversion_11
* WITH '2024-01-31 10:20:30 -0530' AS x SELECT parseDateTimeBestEffort(x), parseDateTimeBestEffort(x, 'Asia/Tokyo'), parseDateTime64BestEffort(x),
    parseDateTime64BestEffort(x, 6, 'Asia/Tokyo')

TABLE conversion_12 AS SELECT arrayJoin(['', 'n/a', '2024-01-31T10:20:30.5+02:00', '2024-13-01', NULL]) AS x
x, parseDateTimeBestEffortOrNull(x), parseDateTimeBestEffortOrZero(x), parseDateTime64BestEffortOrNull(x),
    parseDateTime64BestEffortOrZero(x, 1) FROM conversion_12
* WITH '2024-01-31T10:20:30.5+02:00' AS x SELECT parseDateTimeBestEffortOrNull(x), parseDateTimeBestEffortOrZero(x), parseDateTime64BestEffortOrNull(x),
    parseDateTime64BestEffortOrZero(x, 1)

TABLE conversion_13 AS SELECT arrayJoin(['61f0c404-5cb3-11e7-907b-a6006ad3dba0', '61F0C4045CB311E7907BA6006AD3DBA0', '', 'x',
    '{61f0c404-5cb3-11e7-907b-a6006ad3dba0}', NULL]) AS x
x, toUUIDOrNull(x), toUUIDOrZero(x), empty(toUUIDOrZero(x)) FROM conversion_13
* WITH 'x' AS x SELECT toUUIDOrNull(x), toUUIDOrZero(x), empty(toUUIDOrZero(x))

TABLE conversion_14 AS SELECT arrayJoin(['true', 'false', '1', '0', NULL]) AS x
x, toBool(x) FROM conversion_14
* WITH '1' AS x SELECT toBool(x)

toUUID('61f0c404-5cb3-11e7-907b-a6006ad3dba0'), toDate('2024-01-31 10:20:30'),
    toDateTime('2024-01-31 10:20:30.5'), toDecimal32('1.239', 2), toDate(19000),
    toDateTime(1700000000, 'Asia/Tokyo'), toInt8(NULL), toString([1, NULL])
toDateOrNull(''), toDateTimeOrNull('')
= \N; \N; \N = toDateTime64OrNull(''), toDateOrNull('2024-02-30'), toDecimal32OrNull('-', 2)
toDateTime64OrNull('1700000000123'), toDateTime64OrNull('1700000000.56', 1),
    toUnixTimestamp(toDate('2024-01-31'), 'Asia/Tokyo')
! more than one unit ! toDateTime64OrNull('-100000')
! one way only ! toDateTime('202401')
! one way only ! toDateTime('17000000001')
! cannot convert ! toDate('19000')
! range ! toUInt8(300)
! cannot convert ! toInt32('x')
! does not exist ! toDate('2024-02-30')
! must be a string ! toInt8OrNull(1)
! one way only ! parseDateTimeBestEffort('01/02/2024')
! one way only ! parseDateTimeBestEffortOrNull('01/02/2024')
! use CAST ! accurateCastOrNull(1, 'Date')
