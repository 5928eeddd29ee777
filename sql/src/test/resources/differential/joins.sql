SELECT * FROM lefts JOIN rights ON lefts.k = rights.k
SELECT * FROM lefts l LEFT JOIN rights r ON l.k = r.k
SELECT * FROM lefts l RIGHT JOIN rights r ON l.nk = r.nk
SELECT * FROM lefts l FULL JOIN rights r ON l.k = r.k AND b != 'tre'
SELECT * FROM lefts l FULL JOIN rights r ON l.k = r.k SETTINGS join_use_nulls = 1
SELECT * FROM lefts l CROSS JOIN rights r
SELECT l.a, r.b, k, r.k + 1, l.k + 1 FROM lefts l, rights r WHERE l.k < r.k
SELECT a, b FROM lefts l LEFT JOIN rights r ON l.k = r.k OR l.k + 299 = r.k
SELECT a, b FROM lefts l LEFT JOIN rights r ON l.k = r.k AND l.nk < r.k + 1 AND a != 'deux'
SELECT a, b FROM lefts l JOIN rights r ON l.nk <=> r.nk
SELECT a FROM lefts l LEFT JOIN rights r ON l.k = r.k WHERE r.k = 0
SELECT a, count(b), sum(r.k) FROM lefts l LEFT JOIN rights r ON l.k = r.k GROUP BY l.a
SELECT a, count(b), sum(r.k) FROM lefts l LEFT JOIN rights r ON l.k = r.k GROUP BY l.a SETTINGS join_use_nulls = 1
SELECT l.k + 1 AS next, b FROM lefts l JOIN rights r ON next = r.k
SELECT * FROM lefts l JOIN rights r USING k
SELECT * FROM lefts l LEFT JOIN rights r USING (nk, k)
SELECT k, l.k, r.k, a FROM lefts l RIGHT JOIN rights r USING (k)
SELECT k, l.k, r.k, r.* FROM lefts l FULL JOIN rights r USING (k)
SELECT k, l.k, r.k FROM lefts l FULL JOIN rights r USING (k) SETTINGS join_use_nulls = 1
SELECT k, l.k, r.k, b FROM lefts l LEFT JOIN rights r USING (k) SETTINGS join_use_nulls = 1
SELECT * FROM lefts l JOIN rights r ON l.k = r.k LEFT JOIN lefts m ON m.k = r.k + 1
SELECT l.a, r.b, m.a FROM lefts l LEFT JOIN rights r ON l.k = r.k FULL JOIN lefts m ON m.k = r.k + 1
SELECT k, a, b, c FROM lefts l FULL JOIN rights r USING k FULL JOIN (SELECT 9 AS k, 'nine' AS c UNION ALL SELECT 300, 'many') x USING k
SELECT l.* FROM lefts l LEFT SEMI JOIN rights r ON l.k = r.k
SELECT k, b FROM lefts l RIGHT SEMI JOIN rights r USING k
SELECT * FROM lefts l LEFT ANTI JOIN rights r ON l.nk = r.nk
SELECT a, b FROM lefts l RIGHT ANTI JOIN rights r ON l.k = r.k
SELECT `r.k`, r.nk FROM (SELECT * FROM lefts l JOIN rights r ON l.k = r.k)
! arbitrary match ! b FROM lefts l LEFT SEMI JOIN rights r ON l.k = r.k
! arbitrary match ! r.k FROM lefts l LEFT SEMI JOIN rights r USING k
! ANY JOIN is not supported ! a FROM lefts l ANY LEFT JOIN rights r USING k
! 'k' is in several tables ! k FROM lefts l, rights r, lefts m
! 'a' must be in both tables ! 1 FROM lefts JOIN rights USING a
-- Arrays
id, xs FROM things ARRAY JOIN xs
id, xs, x FROM things LEFT ARRAY JOIN xs AS x
id, x, y FROM things LEFT ARRAY JOIN xs AS x, arrayMap(v -> toString(v), xs) AS y WHERE x != 2
SELECT * FROM rights ARRAY JOIN [1, 2] AS n, ['a', 'b'] AS m
a, x FROM lefts l JOIN rights r USING k ARRAY JOIN xs AS x
a, x FROM rights r ARRAY JOIN xs AS x JOIN lefts l ON l.k = x
id, arrayJoin(xs) AS x, arrayJoin(xs) + 1, arrayJoin(['a', 'b']) FROM things WHERE x > 1
arrayJoin(xs) AS x, count() FROM things GROUP BY x
sum(arrayJoin(xs)), count() FROM things
arrayJoin(groupArray(id)), count() FROM things
arrayJoin(arrayJoin([[1, 2], [], [3]])), arrayJoin([(1, 'a')])
SELECT DISTINCT arrayJoin(xs) AS x FROM things ORDER BY x DESC LIMIT 3
! must be equally long ! 1 FROM things ARRAY JOIN xs, [1] AS one
! ARRAY JOIN needs an array ! 1 FROM things ARRAY JOIN id
-- Defaults and longer chains
SELECT * FROM (SELECT 1 AS a) l LEFT JOIN things r ON l.a = r.id + 100
SELECT l.a, r.b FROM lefts l LEFT JOIN (SELECT k, 'const' AS b FROM rights) r ON l.k = r.k AND r.k IN (SELECT 3)
SELECT l.a, m.a FROM lefts l, rights r RIGHT JOIN lefts m ON r.k = m.k
SELECT m.a FROM lefts l JOIN rights r ON l.k = r.k RIGHT ANTI JOIN lefts m ON r.k = m.k
! in the ON of a FULL JOIN ! 1 FROM lefts l FULL JOIN rights r ON l.k = r.k AND r.k = (SELECT 3)
