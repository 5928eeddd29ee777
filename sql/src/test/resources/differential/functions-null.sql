TABLE null_1 AS SELECT arrayJoin([1, 0, NULL]) AS x
x, isNull(x), isNotNull(x), ifNull(x, 300), ifNull(x, NULL), ifNull(x, -1.5),
    coalesce(NULL, x, nullIf(x, 0), 7, 300), coalesce(x, x), nullIf(x, 1), nullIf(1, x), toNullable(x),
    assumeNotNull(toNullable(ifNull(x, 2))) FROM null_1
* WITH 0 AS x SELECT isNull(x), isNotNull(x), ifNull(x, 300), ifNull(x, NULL), ifNull(x, -1.5),
    coalesce(NULL, x, nullIf(x, 0), 7, 300), coalesce(x, x), nullIf(x, 1), nullIf(1, x), toNullable(x),
    assumeNotNull(toNullable(ifNull(x, 2)))

ifNull(1, 300), ifNull(NULL, 'a'), coalesce(NULL, NULL), nullIf(nan, nan), nullIf('a', 'a'), nullIf(1, NULL),
    isNull([]), IFNULL(toNullable(1), 2)
! met a NULL ! assumeNotNull(nullIf(1, 1))
! no common type ! ifNull(toNullable(1), 'a')
ifNotFinite(f, 0), ifNotFinite(nf, -1), ifNotFinite(g, f), ifNotFinite(f, NULL), ifNotFinite(f, nf) FROM reals
