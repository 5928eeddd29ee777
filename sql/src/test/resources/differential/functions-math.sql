TABLE math_1 AS SELECT arrayJoin([0.0, -0.0, 0.5, 1.0, 1.5, 2.5, -2.5, -0.4, 0.49999999999999994, 2.675, 1234.5678, 25.0, 4503599627370497.0,
    inf, -inf, nan, NULL]) AS x
x, abs(x), sign(x), round(x), round(x, 2), round(x, -1), floor(x), floor(x, 1), ceil(x), ceiling(x, -2),
    trunc(x), truncate(x, 3), isNaN(x), isFinite(x), isInfinite(x) FROM math_1
* WITH 0.49999999999999994 AS x SELECT abs(x), sign(x), round(x), round(x, 2), round(x, -1), floor(x), floor(x, 1), ceil(x), ceiling(x, -2), trunc(x),
    truncate(x, 3), isNaN(x), isFinite(x), isInfinite(x)
x, round(toFloat32(x)), round(toFloat32(x), 2), floor(toFloat32(x), 1), ceil(toFloat32(x), -1),
    abs(toFloat32(x)) FROM math_1
* WITH 0.49999999999999994 AS x SELECT round(toFloat32(x)), round(toFloat32(x), 2), floor(toFloat32(x), 1), ceil(toFloat32(x), -1), abs(toFloat32(x))
~ x, sqrt(x), cbrt(x), exp(x), log(x), ln(x), log2(x), log10(x), pow(x, 2), power(x, -0.5), pow(0, x), exp2(x),
    exp10(x) FROM math_1
~ WITH 0.49999999999999994 AS x SELECT sqrt(x), cbrt(x), exp(x), log(x), ln(x), log2(x), log10(x), pow(x, 2), power(x, -0.5), pow(0, x), exp2(x),
    exp10(x)
~ x, sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, -1), sinh(x), cosh(x), degrees(x), radians(x) FROM math_1
~ WITH 0.49999999999999994 AS x SELECT sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, -1), sinh(x), cosh(x), degrees(x), radians(x)

TABLE math_2 AS SELECT arrayJoin([0, 5, -5, 15, 25, -25, 149, -32000, NULL]) AS x
x, abs(x), sign(x), round(x), round(x, -1), round(x, -2), floor(x, -1), ceil(x, -1), trunc(x, -1),
    round(toInt64(x), -18), sqrt(x), isNaN(x) FROM math_2
* WITH 25 AS x SELECT abs(x), sign(x), round(x), round(x, -1), round(x, -2), floor(x, -1), ceil(x, -1), trunc(x, -1),
    round(toInt64(x), -18), sqrt(x), isNaN(x)
x, least(x, 7), greatest(x, 7, -1), least(x, 1.5), greatest(x, NULL),
    least(toInt64(ifNull(x, 0)), toUInt64(3)), greatest(toInt64(ifNull(x, 0)), toUInt64(3)), bitAnd(x, 255),
    bitOr(x, 65535), bitXor(x, -1), bitXor(x, 18446744073709551615), bitAnd(abs(x), 12) FROM math_2
* WITH 25 AS x SELECT least(x, 7), greatest(x, 7, -1), least(x, 1.5), greatest(x, NULL), least(toInt64(ifNull(x, 0)), toUInt64(3)),
    greatest(toInt64(ifNull(x, 0)), toUInt64(3)), bitAnd(x, 255), bitOr(x, 65535), bitXor(x, -1),
    bitXor(x, 18446744073709551615), bitAnd(abs(x), 12)

TABLE math_3 AS SELECT toDecimal32(x, 3) AS x FROM (SELECT arrayJoin(['0', '2.5', '-2.5', '1.005', '-0.001', '1234.999', NULL]) AS x)
x, abs(x), sign(x), round(x), round(x, 2), round(x, 5), round(x, -1), floor(x), floor(x, 2), ceil(x, 1),
    ceil(x, -2), trunc(x, 1), greatest(x, 1), sqrt(x), floor(toDecimal128(x, 30), 2) FROM math_3
* WITH toDecimal32('1.005', 3) AS x SELECT abs(x), sign(x), round(x), round(x, 2), round(x, 5), round(x, -1), floor(x), floor(x, 2), ceil(x, 1),
    ceil(x, -2), trunc(x, 1), greatest(x, 1), sqrt(x), floor(toDecimal128(x, 30), 2)

pi(), e(), abs(-128), abs(-9223372036854775808), least('b', 'a', 'é'),
    greatest(toDate('2024-01-01'), toDateTime('2023-01-01 00:00:00')), least([1, 2], [1]), least(NULL, NULL),
    toTypeName(rand()), rand() >= 0, randCanonical() < 1
! cast ! round(255, -1)
! from -18 to 18 ! round(1.5, 19)
! NaN ! least(1, nan)
! must be an integer ! bitAnd(1.5, 1)
