b, n, count(), sum(u8), avg(id), min(i8) FROM ints GROUP BY ROLLUP(b, n)
b, id % 3 AS k, k + 1, sum(id), grouping(b), GROUPING(k, b) FROM ints GROUP BY b, k WITH CUBE
b, n, count() FROM ints GROUP BY 1, 2 WITH ROLLUP HAVING count() > 1 AND NOT b
b, n, count() FROM ints GROUP BY CUBE(b, n, b)
b, n, count() FROM ints GROUP BY ROLLUP((b, n))
b, n, uniqExact(id), grouping(b, n) FROM ints GROUP BY GROUPING SETS ((b, n), b, (n), (), b)
s, lc, e, day, at, u, xs, t, count() FROM things GROUP BY ROLLUP(s, lc, e, day, at, u, xs, t)
b, sum(id) AS total, rank() OVER (ORDER BY total) AS place FROM ints GROUP BY ROLLUP(b) ORDER BY grouping(b), b
b, count() FROM ints WHERE id > 99 GROUP BY ROLLUP(b)
b, count(), sum(id), avg(id) FROM ints WHERE id > 99 GROUP BY GROUPING SETS (b, ())
b, grouping(b), count() FROM ints GROUP BY b
* count() FROM (SELECT b, count() FROM ints GROUP BY CUBE(b)) WHERE NOT b
! grouping takes keys of GROUP BY ! grouping(id) FROM ints GROUP BY ROLLUP(b)
! a constant is not supported ! count() FROM ints GROUP BY ROLLUP('a', b)
! WITH ROLLUP is not supported ! b, count() FROM ints GROUP BY ALL WITH ROLLUP
