TABLE series AS SELECT number AS i, number % 3 AS g, intDiv(number, 4) AS tie, if(number % 4 = 0, NULL, number) AS n FROM numbers(11)
i, row_number() OVER (ORDER BY i DESC), rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, ntile(3) OVER (PARTITION BY g ORDER BY i) FROM series WINDOW w AS (ORDER BY tie) ORDER BY i
i, sum(i) OVER (), count() OVER (PARTITION BY g), sum(i) OVER (ORDER BY tie), avg(n) OVER (ORDER BY i ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), max(i) OVER (ORDER BY i ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING), sumIf(i, g = 1) OVER (ORDER BY i), uniqExact(g) OVER (ORDER BY i), groupArray(n) OVER (PARTITION BY g ORDER BY i), medianExact(i) OVER (PARTITION BY g) FROM series ORDER BY i
i, sum(i) OVER (ORDER BY tie RANGE BETWEEN 1 PRECEDING AND CURRENT ROW), count() OVER (ORDER BY i DESC RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING), count() OVER (ORDER BY n NULLS FIRST RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM series ORDER BY i
id, count() OVER (ORDER BY day RANGE BETWEEN 29 PRECEDING AND CURRENT ROW), rank() OVER (ORDER BY e), lag(s) OVER (ORDER BY id), lead(xs) OVER (ORDER BY id), lag(day) OVER (ORDER BY id) FROM things ORDER BY id
i, lag(i) OVER w, lead(i, 2) OVER w, lag(n) OVER w, lead(n, 1, 99) OVER w, lagInFrame(i) OVER w, leadInFrame(i) OVER w, lagInFrame(i, 0) OVER w FROM series WINDOW w AS (PARTITION BY g ORDER BY i) ORDER BY i
i, lagInFrame(i, 1, 77) OVER w, lagInFrame(i, 2) OVER w, leadInFrame(i, 2) OVER w, leadInFrame(n, 3) OVER w, first_value(n) OVER w, last_value(n) OVER w, nth_value(i, 4) OVER w, nth_value(n, 1) OVER w FROM series WINDOW w AS (ORDER BY i ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING) ORDER BY i
i, leadInFrame(i) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING), last_value(i) OVER w, first_value(n) OVER w FROM series WINDOW w AS (PARTITION BY g ORDER BY i) ORDER BY i
tie, leadInFrame(tie + 1) OVER (ORDER BY tie) FROM series
id, rank() OVER (ORDER BY nf DESC), rank() OVER (ORDER BY f NULLS FIRST), max(f) OVER (ORDER BY id) FROM reals ORDER BY id
g, sum(i), sum(sum(i)) OVER (ORDER BY g), rank() OVER (ORDER BY count() DESC) FROM series GROUP BY g HAVING g < 2 ORDER BY g
i, row_number() OVER (PARTITION BY g ORDER BY i DESC) AS place FROM series WHERE i < 9 QUALIFY place = 1 ORDER BY i
i FROM series ORDER BY count() OVER (PARTITION BY g), i
SELECT i, row_number() OVER (), sum(i) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM (SELECT i FROM series ORDER BY i DESC)
arrayJoin([1, 2]), count() OVER ()
! rank needs OVER ! rank() FROM series
! can only stand in SELECT ! i FROM series WHERE rank() OVER () = 1
! the window 'w' is not defined ! rank() OVER w FROM series
! use ROWS ! lagInFrame(i) OVER (ORDER BY i RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) FROM series
! a RANGE frame with an offset needs ! count() OVER (ORDER BY g, i RANGE 1 PRECEDING) FROM series
id, cume_dist() OVER (ORDER BY n) FROM ints
! for a NULL in ORDER BY ! count() OVER (ORDER BY n RANGE 6 PRECEDING) FROM ints
