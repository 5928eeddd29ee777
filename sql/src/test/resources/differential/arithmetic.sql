SELECT * FROM ints ORDER BY id
SELECT * FROM reals ORDER BY id
1.0, 1e3, 1.5e-7, -0.0, inf, nan, -1, 'a''b', NULL, true, 255, 256, -129, 4294967296, 1e21, 18446744073709551616
u8 + u8, u8 + i8, u16 + i8, i16 + u32, u32 + u32, i32 + i32, b + b, n + 1, u8 + NULL FROM ints ORDER BY id
u8 - u8, i8 - u8, u32 - u32, 1 - u32, i32 - u32, u16 - 70000, n - n, b - 2 FROM ints ORDER BY id
u8 * u8, u8 * 2, i8 * i8, u32 * u32, u32 * i32, i32 * i32, u32 * u8, n * -1 FROM ints ORDER BY id
u64 + 1, u64 - 8, u64 + i64, u64 * i8, i64 * 2, 3 - u64, -u64, -i64 FROM ints WHERE id IN (1, 4, 5) ORDER BY id
u8 / i8, u64 / 3, i64 / 0, 0 / u8, n / 2, b / b FROM ints ORDER BY id
u8 % 7, i8 % 7, i64 % 3, u64 % 10, u16 % -3, i32 % 300, u8 % 300, u64 % 4294967296, n % 2, u16 MOD 2, mod(u16, 3) FROM ints ORDER BY id
u8 % i8, u32 % u8, i16 % u8, intDiv(u32, u8), intDiv(i64, u8), intDiv(i16, 2), u16 DIV 7 FROM ints WHERE u8 > 0 ORDER BY id
intDiv(7, -2), intDiv(-7, 2), intDiv(7.5, 2), intDiv(7, 0.5), 7.5 % 2, -7.5 % 2, 7 % 0.0, inf % 2
-u8, -u16, -u32, -b, -n FROM ints ORDER BY id
f + g, g + g, g * 2, f - 1, f / 0, f / g, -f, -g, nf * f, f % 2, f * 1e308 FROM reals ORDER BY id
d + 1, d - d, d * 3, -d, d + w, d * w, d + f, d * g, d / 3, d / 0.5, w / 7, CAST(w AS Decimal(38, 2)) / d FROM reals WHERE d != 0 ORDER BY id
10 / d, d / d, CAST(1 AS Decimal(5, 2)) + CAST(1 AS Decimal(5, 3)), CAST(d AS Decimal(18, 4)) * d FROM reals WHERE d != 0 ORDER BY id
if(u8 = 0, 0, intDiv(100, u8)), u8 != 0 AND 100 % u8 = 2 FROM ints ORDER BY id
-- ClickHouse wraps all of these.
! + 1 is out of range for UInt64 ! u64 + 1 FROM ints
! out of range ! i64 * 2 FROM ints
! out of range ! i64 - 1 FROM ints
! out of range ! u64 - 1 FROM ints
! out of range ! -i8 FROM ints
! out of range ! intDiv(200, -1)
count() FROM numbers(200000) WHERE number % 2 = 1 AND 7 % (number % 2) = 0 AND (number < 9 OR CAST(toString(number - 9) AS UInt32) > 5)
! division by zero ! 1 % u8 FROM ints
! division by zero ! intDiv(1, 0)
! division by zero ! 1 / d FROM reals
! modulo is not supported for Decimal(9, 2), UInt8 ! d % 2 FROM reals
! plus is not supported for String, UInt8 ! 'a' + 1
! argument 2 of multiply must be a number, not String ! 1 * 'a'
! plus takes 2 arguments, not 1 ! plus(1)
-- Dates and times
SELECT * FROM things ORDER BY id
day + 1, 1 + day, day - 1, day - day, day - toDate('2020-01-01'), at + 1, at - 60, at - at, fine + 1, fine - fine, fine - at FROM things WHERE id < 4 ORDER BY id
day + INTERVAL 1 DAY, day + INTERVAL 1 MONTH, day - INTERVAL 1 YEAR, day + INTERVAL 2 WEEK, day + INTERVAL 1 QUARTER, day + INTERVAL 1 HOUR, INTERVAL id DAY + day FROM things ORDER BY id
at + INTERVAL 1 MONTH, at - INTERVAL 90 MINUTE, at + INTERVAL 1 MILLISECOND, fine + INTERVAL 1 YEAR, fine - INTERVAL 1 MICROSECOND, fine + INTERVAL 1 NANOSECOND + INTERVAL 1 MONTH FROM things WHERE id > 1 ORDER BY id
berlin + INTERVAL 1 DAY, berlin + INTERVAL 24 HOUR, berlin - INTERVAL 6 MONTH, berlin + 86400, CAST(day AS Date32) + INTERVAL 1 SECOND FROM things ORDER BY id
INTERVAL 1 DAY + INTERVAL 2 DAY, -INTERVAL 1 HOUR, toTypeName(INTERVAL '3 month')
= 1969-12-31 = toDate('1970-01-01') - 1
! year ! toDate('2020-01-01') + INTERVAL 9000 YEAR
! plus is not supported for Date, Date ! day + day FROM things
