-- Many rows, calls within calls, and types other than the plain ones.
TABLE nested AS SELECT number AS n, concat('é', toString(number * 7919 % 1000), ' x') AS s,
    toDateTime(1700000000 + number * 9973, 'America/New_York') AS t FROM numbers(5000)
sum(length(upperUTF8(substring(leftPad(trimBoth(replaceOne(s, 'x', '')), 9, '0'), 1, 9)))), uniqExact(reverseUTF8(s)),
    sum(JSONExtractInt(concat('{"a": ', toString(n), '}'), 'a')), sum(toInt32OrZero(extract(s, '\\d+'))) FROM nested
sum(toHour(t)), sum(toUnixTimestamp(toStartOfDay(t))), sum(toUnixTimestamp(toStartOfHour(t))),
    sum(dateDiff('week', toStartOfMonth(t), t)), uniqExact(formatDateTime(t, '%G-%V %z')) FROM nested
sum(round(round(round(round(n / 7, 4), 3), 2), 1) * 10 > n), sum(arraySum(arraySort(v -> -v, arrayDistinct(range(n % 9))))),
    sum(arrayCount(v -> hasAny(range(v), [n % 5]), range(n % 7))) FROM nested
length(lower(upper(lower(upper(lower(upper(lower(upper(lower(upper(s))))))))))) AS size FROM nested WHERE n = 5
toStartOfMonth(t) AS month, count() FROM nested WHERE s ILIKE 'É1%' GROUP BY month ORDER BY month
if(n < 200, toUInt8(n), 0), if(n = 0, substring(s, 1, 2), ''), ifNull(toNullable(n), toUInt8(n)) AS kept FROM nested WHERE n IN (0, 1)
= 5000 = countIf(round(randCanonical() * 2) IN (0, 1, 2)) FROM nested
TABLE nested_types (e Enum8('b' = 1, 'a' = 2), l LowCardinality(Nullable(String)), f FixedString(2), b Bool, u UInt64)
    VALUES ('a', 'é', 'ab', true, 18446744073709551615), ('b', NULL, 'cd', false, 0)
toString(e), toInt8(e), concat(e, l), e LIKE 'a%', substring(e, 1, 1), arraySort([e, e]), upper(l), length(l), ifNull(l, '-'),
    splitByChar(',', l), length(f), hex(f), startsWith(f, 'a'), concat(f, f, 'x'), toString(b), toInt8(b), abs(b), round(b), hex(b),
    abs(u), sign(u), hex(u), trunc(u, -1), bitAnd(u, 255), toFloat64(u), formatReadableSize(u) FROM nested_types
toTypeName(upper(f)), toTypeName(lower(f)), toTypeName(reverse(f)), toTypeName(substring(f, 1, 1)), toTypeName(concat(f, f)), toTypeName(concat(f)), toTypeName(replaceAll(f, 'a', '')), toTypeName(leftPad(f, 3)) FROM nested_types
