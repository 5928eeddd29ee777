-- The tables that all files see.
TABLE ints (id UInt8, u8 UInt8, i8 Int8, u16 UInt16, i16 Int16, u32 UInt32, i32 Int32, u64 UInt64, i64 Int64, n Nullable(Int32), b Bool) VALUES
  (1, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false),
  (2, 255, 127, 65535, 32767, 4294967295, 2147483647, 18446744073709551615, 9223372036854775807, 0, true),
  (3, 1, -128, 1, -32768, 1, -2147483648, 1, -9223372036854775808, -7, true),
  (4, 200, -1, 300, -1, 70000, -1, 9007199254740993, -1, NULL, false),
  (5, 7, 3, 7, -3, 7, 3, 7, -3, 7, true)
TABLE reals (id UInt8, f Float64, g Float32, nf Nullable(Float64), d Decimal(9, 2), w Decimal(38, 10)) VALUES
  (1, 0, 0, NULL, 0, 0), (2, 2.5, 0.1, nan, 2.5, 12345678901234567.0123456789), (3, -2.5, -1.5, 1, -1234.56, -0.0000000001),
  (4, nan, nan, NULL, 0.01, 1), (5, inf, -inf, -1, 999.99, -3), (6, 9007199254740992, 16777216, 2.5, -0.29, 0.5)
TABLE things (id UInt8, s String, ns Nullable(String), lc LowCardinality(String), e Enum8('z' = -1, 'a' = 2, 'm' = 5), day Date, at DateTime,
  fine DateTime64(3), berlin DateTime('Europe/Berlin'), u UUID, xs Array(Int32), t Tuple(UInt8, String)) VALUES
  (1, '', NULL, 'x', 'z', '1972-02-29', '1971-01-01 00:00:00', '1969-12-31 23:59:58.000', '2021-03-27 12:00:00', '00000000-0000-0000-ffff-000000000000', [], (1, 'b')),
  (2, 'it''s', '', 'y', 'a', '2020-01-31', '2020-01-31 23:59:59', '2020-01-31 23:59:59.999', '2021-10-30 12:00:00', 'ffffffff-0000-0000-0000-000000000001', [1, 2, 3], (1, 'a')),
  (3, 'é\t\\', 'a', 'x', 'm', '2020-02-29', '2020-02-29 00:00:00', '2020-02-29 00:00:00.000', '2020-02-29 00:30:00', '80000000-0000-0000-8000-000000000000', [-1], (0, '')),
  (4, 'Z', NULL, '', 'a', '2100-12-31', '2038-01-19 03:14:08', '2100-12-31 12:00:00.500', '2021-07-01 00:00:00', '00000000-0000-0000-0000-000000000000', [2, 2], (2, 'it''s'))
TABLE lefts (k UInt8, a String, nk Nullable(UInt8)) VALUES (1, 'one', 1), (2, 'two', NULL), (2, 'deux', 2), (3, 'three', 3)
TABLE rights (k UInt16, b String, nk Nullable(UInt8), day Date, xs Array(UInt8)) VALUES
  (2, 'zwei', NULL, '2020-01-02', [2]), (3, 'drei', 3, '2020-01-03', []), (3, 'tre', 3, '2020-01-04', [3, 3]), (300, 'viele', 9, '2020-01-05', [9])
