-- As keys, 0 and -0 differ, and NaN matches NaN.
TABLE zeros (id UInt8, x Float64, g Float32, nx Nullable(Float64)) VALUES (1, 0, 0, NULL), (2, -0.0, -0.0, -0.0), (3, nan, nan, 0), (4, 1, 1, nan), (5, 0, -0.0, NULL), (6, nan, 1, 0)
x, count() FROM zeros GROUP BY x
nx, g, count() FROM zeros GROUP BY nx, g
[x] AS a, (id > 9, g) AS t, count() FROM zeros GROUP BY a, t
round((number % 100 - 50) / 60) AS r, count() FROM numbers(10000) GROUP BY r
0.0 AS z, count() FROM zeros GROUP BY z
DISTINCT nx FROM zeros
DISTINCT x FROM (SELECT x FROM zeros ORDER BY id)
id FROM zeros ORDER BY id LIMIT 1 BY x
id, count() OVER (PARTITION BY x) FROM zeros WHERE isFinite(x) ORDER BY id
uniqExact(x), count(DISTINCT nx), uniqExact(x, g), avgDistinctIf(x, isFinite(x)), arraySort(arrayMap(v -> toString(v), groupUniqArray(x))) AS a FROM zeros
SELECT x FROM zeros UNION DISTINCT SELECT nx FROM zeros
SELECT x FROM zeros INTERSECT DISTINCT SELECT -0.0
SELECT x FROM zeros EXCEPT DISTINCT SELECT 0.0
* id, x IN (0, 1), x IN (-0.0, nan), nx NOT IN (0.0), (x, id) IN ((0.0, 1), (0.0, 2), (nan, 3)) FROM zeros
* id, x IN (SELECT 0.0), nx IN (SELECT x FROM zeros WHERE id < 4), (x, id) IN (SELECT 0.0, 2) FROM zeros
a.id, b.id FROM zeros a JOIN zeros b ON a.x = b.x
a.id, b.id FROM zeros a LEFT JOIN zeros b ON b.nx = a.g AND a.id < 6 AND a.x = a.x
a.id, b.id FROM zeros a JOIN zeros b ON a.x = b.nx OR a.id = b.id
a.id, b.id FROM zeros a JOIN zeros b USING (x)
a.id, b.id FROM zeros a JOIN zeros b ON a.x <=> b.nx
a.id, b.id FROM zeros a JOIN zeros b ON (a.x, a.id > 0) = (b.x, b.id > 0)
-- Sorting keeps the sign of zero.
x, id FROM zeros ORDER BY x, id
g, nx, id FROM zeros ORDER BY g DESC NULLS FIRST, nx, id LIMIT 5
[x] AS a, (g, id) AS t FROM zeros WHERE isFinite(x) ORDER BY a, t
id, x, g, count() OVER (PARTITION BY x ORDER BY g) AS n FROM zeros WHERE isFinite(x) ORDER BY id
id, a, count() OVER (PARTITION BY a) AS n FROM (SELECT id, [x] AS a FROM zeros WHERE id IN (2, 4)) ORDER BY id
groupArray(x), min(x), max(x), medianExact(x), arraySort(groupArray(x)) FROM (SELECT * FROM zeros WHERE id = 2 ORDER BY id)
argMin(x, id), argMax(g, -id), argMin(nx, id), any(x), anyLast([x]), argMin((id, [nx, 1]), id), min([x]), argMinIf(x, id, id > 9) FROM (SELECT * FROM zeros WHERE id IN (2, 4) ORDER BY id)
any(x), anyLast(x), any((g, 'a')), argMax(x, id), argMinIf((x, 1), id, id > 9) FROM (SELECT * FROM zeros WHERE id < 3 ORDER BY id DESC)
* id, argMax(x, id) OVER (ORDER BY id), any([x]) OVER (ORDER BY id ROWS CURRENT ROW) FROM zeros
x, count() FROM zeros GROUP BY ROLLUP(x)
