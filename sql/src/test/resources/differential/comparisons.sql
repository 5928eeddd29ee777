u8 = i8, u8 > i8, u32 < i32, u64 > i64, u64 = i64, u64 >= -1, u8 < 300, u8 != -1, i8 <= u64, b = 1, b > false, n = 0, n < u8, u8 = NULL FROM ints ORDER BY id
u64 = 9007199254740992.0, u64 > 9007199254740992.0, i64 < 9223372036854775808.0, u8 < 0.5, u64 > 1.5, u8 = '7', b = 'true' FROM ints ORDER BY id
f = f, f != f, f < 1, f > 1, f <= g, f >= g, 1 < f, 1 >= f, f = nan, f != nan, f < nan, g = 0.1, g < 0.1, f = 9007199254740993 FROM reals ORDER BY id
nf = f, nf != f, nf < f, nf > f, f >= nf, nf > 0, NOT (nf > 0), nf <=> nf, nf IS DISTINCT FROM 1 FROM reals ORDER BY id
d = 2.5, d < 1, d > w, d = -0.29, w >= -3, d < f, d = '0.01' FROM reals ORDER BY id
s < 'a', s = '', s > lc, ns = s, e = 'a', e > 'z', e < 'm', e = 2, e > 0, e = e, e = s, u < '80000000-0000-0000-8000-000000000000', u = '00000000-0000-0000-0000-000000000000' FROM things ORDER BY id
day = '2020-01-31', day BETWEEN '2020-01-01' AND '2020-12-31', '2020-02-01' < day, at >= '2020-02-29', at = '2020-01-31 23:59:59', fine > '2020-01-31 23:59:59.5', day = at, at < fine, berlin < '2020-02-29 00:30:01', berlin < at, at > 1600000000 FROM things ORDER BY id
t = (1, 'a'), t < (1, 'b'), t >= (1, 'b'), t != (0, ''), (id, ns) = (3, 'a'), (id, ns) < (3, 'b'), xs = [1, 2, 3], xs < [2], xs = [], [ns] = [NULL] FROM things ORDER BY id
(1, NULL) = (2, NULL), NULL <=> NULL, 1 <=> NULL, [1, NULL] = [1, NULL], [1] < [1, 2]
! cannot compare Date with '2023-02-30' ! day = '2023-02-30' FROM things
! no common type for String, UInt8 ! s = 1 FROM things
! no common type for Date, UInt8 ! day = 1 FROM things
-- Logic
u8 AND i8, u8 OR n, n AND 0, n AND 1, NOT n, NOT u64, NOT b, b AND u8, b OR b, xor(u8, b), xor(n, 1, 1), n OR NULL FROM ints ORDER BY id
true OR NULL, 0 AND NULL, 1 AND NULL, NOT NULL, NULL AND NULL
id FROM ints WHERE u8 ORDER BY id
id FROM ints WHERE n ORDER BY id
id FROM ints WHERE NOT b OR NULL ORDER BY id
id FROM ints WHERE NULL
! the condition of WHERE must be a number, not String ! 1 WHERE 'a'
if(u8 > 1, u8, i8), if(n > 0, 'a', NULL), if(b, 1, 1.5), b ? u32 : -1, if(NULL, 1, 2), IF(b, [1], []), if(b, (1, 'a'), (-1, 'b')), if(b, 5000000000, -1) FROM ints ORDER BY id
multiIf(n < 0, 'less', n > 0, 'more', 'else'), CASE WHEN b THEN 1 END, CASE u8 WHEN 0 THEN 'none' WHEN 255 THEN 'all' ELSE 'some' END, CASE n WHEN 7 THEN 1 WHEN NULL THEN 2 ELSE 300 END FROM ints ORDER BY id
if(id > 2, day, at), if(id > 2, at, fine), if(id > 2, e, 'other'), if(id > 2, lc, ns) FROM things WHERE id < 4 ORDER BY id
if(id > 2, d, 0), [d, w], if(id > 2, g, 1), if(id > 2, g, 70000) FROM reals ORDER BY id
! if finds no common type for UInt64, Int8 ! if(b, u64, -1) FROM ints
! if finds no common type ! if(b, 1, 'a') FROM ints
-- IN
u8 IN (0, 7), u8 IN (7), u8 NOT IN (1, 300, -1), u8 IN (1.5, 7.0), u8 IN [1, 200], u8 IN ('7'), u8 IN (NULL), u8 NOT IN (1, NULL), n IN (7, NULL), n NOT IN (7), NULL IN (1), b IN (true), u64 IN (9007199254740992.0) FROM ints ORDER BY id
f IN (nan, 2.5), g IN (-1.5), d IN (2.5, 0), nf NOT IN (1) FROM reals ORDER BY id
s IN ('', 'Z'), e IN ('a', 'm'), e IN (5), day IN ('2020-01-31', '2020-02-29'), t IN ((1, 'a'), (0, '')), t IN (1, 'a'), (id, ns) IN ((3, 'a'), (1, NULL)), (id, ns) NOT IN ((3, 'a')), xs IN ([], [-1]) FROM things ORDER BY id
= 0; 1 | 1; 1 | 0; 0 | 0; 0 = id IN xs, 2 IN (id, id + 1) FROM things ORDER BY id
* k IN (SELECT k FROM rights), k NOT IN (SELECT nk FROM rights), nk IN (SELECT nk FROM rights), nk NOT IN (SELECT k FROM rights WHERE 0), (k, nk) IN (SELECT k, nk FROM rights), (k, nk) NOT IN (SELECT (k, nk) FROM rights) FROM lefts ORDER BY a
WITH keys AS (SELECT k FROM rights) SELECT a FROM lefts WHERE k IN keys ORDER BY a
! the numbers of columns must agree ! 1 IN (SELECT 1, 2)
transform(s, ['Z', '', 'Z'], ['a', 'b', 'c'], 'other'), transform(id, [1, 2], [0.5, -1.5], 0), transform(id, [1, 300], ['a', 'b'], s) FROM things
transform(ns, ['a', ''], [1, 2], 0), transform(id, [1], ['a'], ns), transform(id, [1], ['a'], NULL) FROM things
