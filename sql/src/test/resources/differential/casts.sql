CAST(u8 AS Int16), CAST(i32 AS Float32), CAST(u64 AS Float64), CAST(i64 AS String), CAST(b AS UInt8), CAST(u8 AS Bool), CAST(b AS String), CAST(n AS Nullable(String)), CAST(i16 AS Decimal(9, 2)), u8::Nullable(UInt8), CAST(u32, 'DateTime') FROM ints ORDER BY id
CAST(f AS String), CAST(g AS String), CAST(g AS Float64), CAST(f AS Float32), CAST(d AS String), CAST(w AS String), CAST(d AS Float64), CAST(d AS Int32), CAST(w AS Int64), CAST(d AS Decimal(9, 1)), CAST(w AS Decimal(20, 2)), CAST(d AS Decimal(18, 6)) FROM reals ORDER BY id
CAST(f AS Int32), CAST(g AS Int8), CAST(g AS Decimal(9, 3)), CAST(f AS Decimal(9, 0)) FROM reals WHERE id < 4 ORDER BY id
CAST(2.5 AS Int32), CAST(3.5 AS UInt8), CAST(-2.9 AS Int8), CAST(1.239 AS Decimal(5, 2)), CAST('12' AS UInt8), CAST('1e3' AS Float64), CAST('2020-01-02' AS Date), CAST('a' AS LowCardinality(String)), CAST(NULL AS Nullable(Date)), CAST(19000 AS Date), CAST(1600000000 AS Date), CAST(1.5 AS DateTime64(3))
CAST(day AS String), CAST(at AS String), CAST(fine AS String), CAST(berlin AS String), CAST(u AS String), CAST(e AS String), CAST(e AS Int8), CAST(xs AS String), CAST(t AS String), CAST(xs AS Array(String)), CAST(t AS Tuple(Float64, Nullable(String))) FROM things ORDER BY id
CAST(day AS UInt16), CAST(at AS UInt32), CAST(fine AS Int64), CAST(fine AS Float64), CAST(at AS Date), CAST(berlin AS Date), CAST(fine AS DateTime), CAST(fine AS DateTime64(1)), CAST(at AS DateTime64(9)), CAST(day AS DateTime), CAST(day AS DateTime('Asia/Tokyo')), CAST(berlin AS DateTime('UTC')) FROM things WHERE id > 1 ORDER BY id
CAST(toString(day) AS Date), CAST(toString(fine) AS DateTime64(3, 'Europe/Berlin')), CAST(toString(u) AS UUID), CAST(toString(id) AS Decimal(5, 1)), CAST(toString(e) AS Enum8('a' = 1, 'm' = 2, 'z' = 3)), CAST(id % 2 AS Enum8('even' = 0, 'odd' = 1)) FROM things ORDER BY id
* 0.29::Decimal(5, 2), 1::Int8
= 0.29 = CAST(0.29 AS Decimal(5, 2))
! out of range ! CAST(300 AS UInt8)
! is out of range for UInt8; convert ! CAST(i8 AS UInt8) FROM ints
! out of range ! CAST(f AS Int64) FROM reals
! '2023-02-30' ! CAST('2023-02-30' AS Date)
! '1.239' ! CAST('1.239' AS Decimal(5, 2))
! cannot convert a value to UInt8 ! CAST(s AS UInt8) FROM things
! it is NULL ! CAST(n AS Int32) FROM ints
! no member has its number ! CAST(id AS Enum8('a' = 1)) FROM ints
! cannot convert a value from UUID to Date ! CAST(u AS Date) FROM things
! cannot convert a value from String to Array(UInt8) ! CAST('[1]' AS Array(UInt8))
toTypeName(lc), toTypeName(ns), toTypeName(berlin), toTypeName(e), toTypeName(NULL), toTypeName([]), toTypeName((1, -1)) FROM things
-- Arrays and tuples
* [1, 1.5], [true], [true, 0]
[1, 2], [1, -1, 300], [1, NULL], [[1], []], [], [(1, 'a')], ['it''s', '\\', '\n'], [nan], tuple(1), ([1], NULL), array(1 + 1), [NULL]
[day], [at], [e], [u], [ns, s], (fine, lc, xs), [berlin] FROM things ORDER BY id
xs[1], xs[-1], xs[id - 1], xs[9], xs[id], [ns][1], [s][2], [xs][2], [t][2], xs[NULL], t.1, t.2, tupleElement(t, 1), (id, (s, 2)).2.1 FROM things ORDER BY id
arrayMap(x -> x * 2, xs), arrayMap(x -> x + id, xs), arrayMap((x, y) -> x - y, xs, xs), arrayMap(x -> arrayMap(y -> x * y, xs), xs), arrayMap(id -> id > 1, xs), arrayMap(x -> toString(x), xs), arrayMap(x -> arrayMap(x -> -x, [x]), xs) FROM things ORDER BY id
SELECT arrayMap(x -> x + (SELECT max(k) FROM lefts), xs) AS moved FROM things ORDER BY id
! must be equally long ! arrayMap((x, y) -> x, [1], [1, 2])
! as many parameters ! arrayMap((x, y) -> x, [1])
! a lambda can only be ! 1, x -> x
! from 1 to 2 ! t.3 FROM things
! is out of range for Decimal(9, 2) ! toDecimal32(9999999, 2) * id FROM ints
! is out of range for the Decimal ! toDecimal64(f, 2) FROM reals WHERE id = 5
