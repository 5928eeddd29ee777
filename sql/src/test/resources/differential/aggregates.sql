count(), COUNT(*), count(1), count(n), count(NULL), count(DISTINCT n), count(DISTINCT u8 > 1, b), uniqExact(b), uniqExact(n, b), countIf(b), countIf(n > 0), countIf(n, b) FROM ints
sum(u8), sum(i8), SUM(u32), sum(i64), sum(n), sum(b), sum(u8 > 1), sum(NULL), sum(DISTINCT u8 % 2), sumIf(u8, b), sumIf(n, NOT b), sumIf(u8, n > 0), sumOrNull(u8), sumIfOrNull(u8, 0), sumOrNullIf(u8, id > 9) FROM ints
* sum(u8) FILTER (WHERE b), count(*) FILTER (WHERE b), count(DISTINCT b) FILTER (WHERE id > 1) FROM ints
avg(u8), avg(i32), avg(n), avg(b), avgIf(u8, 0), avgDistinct(u8 % 2), min(i64), max(u64), min(n), max(b), maxIf(u8, NOT b), minIf(i8, 0), minOrNull(u8) FROM ints
any(n), anyLast(n), any(u8), anyLast(u8), anyIf(id, b), argMin(id, i8), argMax(id, u64), argMax(n, id), argMin(id, n), argMinIf(id, i8, NOT b), argMax(id, (b, id)) FROM ints
groupArray(n), groupArray(2)(id), groupArrayIf(id, b), groupArrayIf(id, 0), groupUniqArray(id > 0), groupArrayDistinct(1) FROM ints
quantileExact(u8), medianExact(n), quantileExact(0)(i8), quantileExact(1)(i8), quantileExact(0.4)(id), quantileExact(0.99)(u64), quantileExactIf(0.5)(id, id < 5) FROM ints
~ varPop(u8), varSamp(u8), stddevPop(i16), stddevSamp(n), corr(u8, i8), covarPop(u8, id), covarSamp(n, id), varSampIf(u8, id = 1), varPopIf(u8, id = 1), corr(id, 1), VAR_POP(id) FROM ints
min(f), max(f), min(g), max(g), max(nf), sum(f), avg(f), argMax(id, f), argMin(id, nf), maxIf(f, id = 4), medianExact(f), quantileExactIf(f, id = 4), uniqExact(f), groupArray(g) FROM reals
= nan = varPop(f) FROM reals
~ sum(d), sum(w), avg(d), min(d), max(w), medianExact(d), varPop(d), sumIf(g, id < 4), varPopIf(g, id < 4), avgIf(g, id < 4) FROM reals
min(s), max(s), max(ns), min(lc), min(e), max(e), min(day), max(at), max(fine), min(berlin), min(u), max(u), max(xs), min(t), argMax(s, e), medianExact(day), groupArray(e), uniqExact(xs), any(t) FROM things
-- No rows
count(), count(n), sum(u8), sum(n), avg(u8), avg(n), min(i8), max(n), any(b), argMin(id, id), uniqExact(n), groupArray(n), quantileExact(u8), varPop(u8), corr(id, id), sumOrNull(u8), countOrNull(), uniqExactOrNull(id) FROM ints WHERE id > 9
sum(f), min(f), max(g), sum(d), avg(d), max(w), quantileExact(f), stddevSamp(g) FROM reals WHERE id > 9
min(s), max(day), min(at), max(berlin), any(u), max(xs), any(t), groupUniqArray(s) FROM things WHERE id > 9
count() FROM ints WHERE id > 9 GROUP BY b
count() FROM ints WHERE id > 9 GROUP BY 'a'
! out of range ! sum(u64) FROM ints
uniq(id), uniq(n, b), uniqIf(n, b), uniq(b), uniq(n), uniq(u8) FROM ints
median(n), quantile(0.3)(i32), quantile(0.)(i8), quantile(1.)(u64), quantileIf(0.9)(id, b), medianIf(id, id > 9), medianOrNull(id), quantiles(0.1, 0.75)(id), quantilesIf(0.5)(id, id > 9) FROM ints
median(f), quantile(0.7)(g), median(nf), medianIf(f, id = 4), median(d), quantile(0.35)(d), quantiles(0.2, 0.9)(d), medianIf(d, id > 9) FROM reals
number % 7 AS k, quantile(0.37)(number * number / 3), uniq(intDiv(number, 11)) FROM numbers(5000) GROUP BY k
* id, median(id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM ints
= 49999.5; 100000 = median(number), uniq(number) FROM numbers(100000)
! use quantileExact ! median(day) FROM things
! use quantileExactIf ! quantileTDigestIf(0.5)(id, b) FROM ints
! 'topK' is unknown or not supported ! topK(3)(id) FROM ints
! a level that is a literal from 0 to 1 ! quantileExact(2)(id) FROM ints
! argument 1 of sum must be a number, not String ! sum(s) FROM things
-- Groups
b, count(), sum(n), max(n) - min(u8), avg(id) FROM ints GROUP BY b
n, count() FROM ints GROUP BY n
u8 > 1 AS big, NOT big, if(big, 'yes', 'no'), count() FROM ints GROUP BY big HAVING big OR count() > 1
id % 2 + 1, sum(id) FROM ints GROUP BY id % 2
id % 2, b, count() FROM ints GROUP BY 1, 2
id % 2, b, count() FROM ints GROUP BY (id % 2, b)
id % 2 + sum(id), b, 1, count() FROM ints GROUP BY ALL
b FROM ints GROUP BY b HAVING sum(id) > 5
sum(id) AS total FROM ints HAVING total > 100
id FROM ints HAVING id > 3
lc, xs, count(), arrayMap(x -> x + count(), xs) FROM things GROUP BY lc, xs
f, count() FROM reals GROUP BY f
number % 2 AS number, sum(number) FROM numbers(4) GROUP BY number
SELECT k % 2 AS odd, groupArray(k), any(k), anyLast(k) FROM (SELECT number AS k FROM numbers(9) ORDER BY k DESC) GROUP BY odd
! 'id' is neither in GROUP BY nor within an aggregate function ! id, count() FROM ints
! 'u8' is neither in GROUP BY ! b FROM ints GROUP BY b ORDER BY u8
! sum cannot stand in WHERE ! id FROM ints WHERE sum(id) > 1
! sum cannot stand in WHERE ! sum(id) AS id, max(id) FROM ints
! there is no column 3 among the 2 selected ! b, count() FROM ints GROUP BY 3
-- NULL and NaN within composites
max((nf, id)), min((nf, id)), max([nf]), argMax(id, (nf, id)), argMax(id, (f, id)) FROM reals
! its tuple cannot be NULL ! argMin(t, ns) FROM things WHERE id = 1
quantilesExact(0, 0.5, 0.9)(i32), quantilesExact(0.5)(n), quantilesExactIf(0.5)(n, id > 9), quantilesExactIf(0.1, 1)(id / 2, id > 9) FROM ints
id % 2 AS k, retention(id = 1, id = 3, id = 2), retention(b, id > 3), retention(n > 0, id = 1) FROM ints GROUP BY k
retention(id = 1, id = 2) FROM ints WHERE id > 9
! 'sumArray' is unknown ! id, sumArray(xs) FROM things GROUP BY id
quantilesExact(0.5)(f), quantilesExactIf(0.5)(f, id = 4) FROM reals
