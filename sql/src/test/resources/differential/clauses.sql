-- Names and aliases
SELECT *
1, 1, 2 AS a, a
id + 1 AS a, a * 2, (a AS b2) + b2, ints.id, default.ints.id + 1 FROM ints WHERE a > 2 ORDER BY b2
later + 1, id AS later FROM ints
id + 10 AS id, id + 1, ints.id FROM ints WHERE id > 12
twice FROM ints WHERE (id * 2 AS twice) > 4
* * EXCEPT (k, nk), l.*, tuple(*) FROM lefts l
1 AS `a "b" $1 '`, `a "b" $1 '` + 1, '$1 ''); DROP', 'a\0b'
WITH 2 AS two, id * two AS double SELECT double, two + 1 FROM ints
WITH 2 AS two SELECT * FROM (SELECT two + id AS x FROM ints)
WITH 2 AS id SELECT * FROM (SELECT id FROM ints)
WITH (SELECT max(id) FROM ints) AS top SELECT id, top FROM ints WHERE id < top
WITH small AS (SELECT id FROM ints WHERE id < 3), pairs AS (SELECT * FROM small, small AS other) SELECT * FROM pairs
WITH ints AS (SELECT id + 1 AS id FROM ints) SELECT * FROM ints
! is defined by way of itself ! y + 1 AS x, x + 1 AS y
! is given to different expressions ! 1 AS a, 2 AS a
! line 1, column 8: there is no column or alias 'idd'; did you mean 'id'? ! idd FROM ints
! line 1, column 11: the function 'sleep' is unknown or not supported ! 1, sleep(1)
! there is no table 'x' in FROM ! x.* FROM ints
-- Order
f FROM reals ORDER BY f
f FROM reals ORDER BY f DESC
nf FROM reals ORDER BY nf DESC
nf FROM reals ORDER BY nf NULLS FIRST
nf FROM reals ORDER BY nf DESC NULLS FIRST
n, id FROM ints ORDER BY 1 DESC, -1
b, id FROM ints ORDER BY ALL
id FROM ints ORDER BY 'a', NULL, (b, -id) DESC
e, id FROM things ORDER BY e DESC, id
id FROM things ORDER BY s
id FROM things ORDER BY u
id FROM things ORDER BY xs
id FROM things ORDER BY [e], t
id FROM ints ORDER BY id LIMIT 2 OFFSET 1
id FROM ints ORDER BY id DESC LIMIT 3, 9
id FROM ints LIMIT 0
b, id FROM ints ORDER BY id DESC LIMIT 1 BY b
id FROM ints ORDER BY id LIMIT 1, 1 BY b LIMIT 1
SELECT b, id FROM (SELECT * FROM ints ORDER BY id DESC) LIMIT 2 BY 1
SELECT DISTINCT b, n IS NULL FROM ints
SELECT DISTINCT b, 1 FROM ints ORDER BY b DESC
= 1 | 0 = SELECT DISTINCT id % 2 FROM ints ORDER BY id DESC
SELECT DISTINCT id % 2 AS odd FROM ints ORDER BY -odd
SELECT DISTINCT count() > 0 FROM ints GROUP BY b
SELECT DISTINCT id % 3 AS r, b FROM ints ORDER BY r, b LIMIT 1 BY r
-- Subqueries
SELECT (SELECT 1), (SELECT max(s) FROM things), (SELECT 1 WHERE 0), (SELECT [1]) AS xs, (SELECT 1, 'a').2 AS second
* EXISTS (SELECT 1 FROM ints WHERE id > 4), NOT EXISTS (SELECT 1 FROM ints WHERE id > 5)
a FROM lefts l WHERE EXISTS (SELECT 1 FROM rights r WHERE r.k = l.k AND b != 'zwei')
a FROM lefts l WHERE NOT EXISTS (SELECT 1 FROM rights r WHERE r.nk = l.nk)
b, sum(id) / (SELECT sum(id) FROM ints) AS share FROM ints GROUP BY b HAVING count() IN (SELECT k FROM lefts)
! more than one row; aggregate it ! 1 + (SELECT id FROM ints)
! only in EXISTS ! a, (SELECT max(b) FROM rights WHERE k = l.k) FROM lefts l
-- Set operations
SELECT k, a FROM lefts UNION ALL SELECT k, NULL FROM rights UNION ALL SELECT -1, 'x'
SELECT nk FROM lefts UNION DISTINCT SELECT nk FROM rights
SELECT k FROM lefts INTERSECT SELECT k FROM rights
SELECT nk FROM rights INTERSECT DISTINCT SELECT nk FROM lefts
SELECT k FROM lefts EXCEPT SELECT k FROM rights
SELECT k FROM lefts EXCEPT DISTINCT SELECT 1
SELECT k FROM lefts ORDER BY k DESC LIMIT 1 UNION ALL SELECT k FROM rights ORDER BY k LIMIT 1
WITH 7 AS seven, t AS (SELECT 1 AS one) SELECT seven UNION ALL SELECT one + seven FROM t
SELECT [] AS xs UNION ALL SELECT [1] UNION ALL SELECT [NULL]
! the numbers must agree ! SELECT 1 UNION ALL SELECT 1, 2
! UNION finds no common type for UInt8, String ! SELECT 1 UNION ALL SELECT 'a'
-- Mentions of a random function agree within a row.
= 0 = countIf(r != r OR (CASE r % 2 WHEN 0 THEN 1 WHEN 1 THEN 1 ELSE 0 END) = 0) FROM (SELECT rand() AS r FROM numbers(1000) WHERE rand() % 2 = r % 2)
-- Corners
SELECT *, id + 1 AS id FROM ints
SELECT id + 1 AS n, arrayMap(id -> id + n, xs) FROM things
SELECT round(f, 1) AS r, 1 AS one, round(sum(d), one) FROM reals GROUP BY r, one
SELECT x + 1, x = 1, if(x, 1, 2), CAST(x AS Nullable(Date)), [x, 1], x IN (1) FROM (SELECT NULL AS x)
SELECT arrayJoin([[1, NULL], [1, 2], [NULL], [], [nan]]) AS x ORDER BY x
SELECT arrayJoin([[1, NULL], [1, 2], [NULL], [], [nan]]) AS x ORDER BY x DESC
WITH (SELECT groupArray(k) FROM lefts) AS ks SELECT id FROM ints WHERE id IN ks
! with the finer DateTime ! day IN (SELECT at FROM things) FROM things
! only in EXISTS ! k FROM lefts WHERE k IN (SELECT k FROM rights WHERE b > a)
count() FROM (SELECT toInt32(s) AS n FROM (SELECT if(number % 5 > 0, toString(number), 'x') AS s FROM numbers(5000)) WHERE s != 'x') WHERE n > 10
s FROM (SELECT if(number % 5 > 0, toString(number), 'x') AS s FROM numbers(50)) WHERE s NOT LIKE '%x%' GROUP BY s HAVING toInt32(s) > 40
