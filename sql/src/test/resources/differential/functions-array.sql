TABLE array_1 AS SELECT arrayJoin([[], [1], [3, 1, 2, 3], [0, -5, 300]]) AS a
a, length(a), empty(a), notEmpty(a), has(a, 3), has(a, 1.0), has(a, NULL), indexOf(a, 3), hasAny(a, [2, 300]),
    hasAny(a, []), hasAll(a, [1, 3]), hasAll(a, []), hasAll([1], a), arrayConcat(a, [70000], []), arrayReverse(a),
    arrayDistinct(a), arrayUniq(a), arrayStringConcat(a), arrayStringConcat(a, ', ') FROM array_1
* WITH [3, 1, 2, 3] AS a SELECT length(a), empty(a), notEmpty(a), has(a, 3), has(a, 1.0), has(a, NULL), indexOf(a, 3), hasAny(a, [2, 300]),
    hasAny(a, []), hasAll(a, [1, 3]), hasAll(a, []), hasAll([1], a), arrayConcat(a, [70000], []), arrayReverse(a),
    arrayDistinct(a), arrayUniq(a), arrayStringConcat(a), arrayStringConcat(a, ', ')
a, arraySort(a), arrayReverseSort(a), arraySort(v -> v % 2, a), arrayReverseSort(v -> (v % 2, v), a),
    arraySort((v, k) -> k, a, arrayReverse(a)), arrayFilter(v -> v > 1, a),
    arrayFilter((v, k) -> k > 1, a, arrayReverse(a)), arrayExists(v -> v > 2, a),
    arrayExists(arrayMap(v -> v = 1, a)), arrayAll(v -> v > 0, a), arrayCount(v -> v = 3, a),
    arrayCount(arrayMap(v -> v > 0, a)), arrayFirst(v -> v > 1, a), arrayLast(v -> v < 3, a), arraySum(a),
    arraySum(v -> v > 1, a), arraySum(v -> v / 3, a), arraySum(v -> toDecimal32(v, 2), a), arrayAvg(a),
    arrayMin(a), arrayMax(v -> -v, a) FROM array_1
* WITH [3, 1, 2, 3] AS a SELECT arraySort(a), arrayReverseSort(a), arraySort(v -> v % 2, a), arrayReverseSort(v -> (v % 2, v), a),
    arraySort((v, k) -> k, a, arrayReverse(a)), arrayFilter(v -> v > 1, a),
    arrayFilter((v, k) -> k > 1, a, arrayReverse(a)), arrayExists(v -> v > 2, a),
    arrayExists(arrayMap(v -> v = 1, a)), arrayAll(v -> v > 0, a), arrayCount(v -> v = 3, a),
    arrayCount(arrayMap(v -> v > 0, a)), arrayFirst(v -> v > 1, a), arrayLast(v -> v < 3, a), arraySum(a),
    arraySum(v -> v > 1, a), arraySum(v -> v / 3, a), arraySum(v -> toDecimal32(v, 2), a), arrayAvg(a),
    arrayMin(a), arrayMax(v -> -v, a)

TABLE array_2 AS SELECT arrayJoin([[], [NULL], ['b', NULL, 'é', '', 'b', NULL]]) AS a
a, has(a, NULL), has(a, 'b'), indexOf(a, NULL), indexOf(a, ''), hasAny(a, [NULL]), hasAll(a, ['b', NULL]),
    arrayDistinct(a), arrayUniq(a), arraySort(a), arrayReverseSort(a), arrayStringConcat(a, '-'),
    arrayFilter(v -> v != 'b', a), arrayAll(v -> v != 'x', a), arrayFirst(v -> v = 'x', a), arrayMin(a),
    arrayMax(a) FROM array_2
* WITH [NULL] AS a SELECT has(a, NULL), has(a, 'b'), indexOf(a, NULL), indexOf(a, ''), hasAny(a, [NULL]), hasAll(a, ['b', NULL]),
    arrayDistinct(a), arrayUniq(a), arraySort(a), arrayReverseSort(a), arrayStringConcat(a, '-'),
    arrayFilter(v -> v != 'b', a), arrayAll(v -> v != 'x', a), arrayFirst(v -> v = 'x', a), arrayMin(a),
    arrayMax(a)

TABLE array_3 AS SELECT arrayJoin([[], [nan], [1.5, nan, -inf, nan, 0.0, 2.0]]) AS a
a, has(a, nan), indexOf(a, 2), hasAny(a, [nan]), arraySort(a), arrayReverseSort(a),
    arrayDistinct(arrayConcat(a, [-0.0])), arrayUniq(a), arrayMin(a), arrayMax(a), arraySum(a), arrayAvg(a) FROM array_3
* WITH [nan] AS a SELECT has(a, nan), indexOf(a, 2), hasAny(a, [nan]), arraySort(a), arrayReverseSort(a),
    arrayDistinct(arrayConcat(a, [-0.0])), arrayUniq(a), arrayMin(a), arrayMax(a), arraySum(a), arrayAvg(a)

TABLE array_4 AS SELECT arrayJoin(range(-5, 6)) AS n
n, arraySlice([1, 2, 3], n), arraySlice([1, 2, 3], n, 2), arraySlice([1, 2, 3], n, -1),
    arraySlice([1, 2, 3], 2, n), arraySlice([1, 2, 3], -2, n), range(abs(n)), range(n, 3), range(3, n, -2),
    has([1, 2], nullIf(n, 2)) FROM array_4
* WITH -2 AS n SELECT arraySlice([1, 2, 3], n), arraySlice([1, 2, 3], n, 2), arraySlice([1, 2, 3], n, -1),
    arraySlice([1, 2, 3], 2, n), arraySlice([1, 2, 3], -2, n), range(abs(n)), range(n, 3), range(3, n, -2),
    has([1, 2], nullIf(n, 2))

length([]), has([], 1), has([[1], [2]], [2]), has([(1, 'a')], (1, 'a')), arraySort([[2], [1, 5], []]),
    arrayDistinct([(1, 'a'), (1, 'a')]), arrayStringConcat([]),
    arrayMap(v -> arraySum(w -> w * v, range(v)), [2, 3])
! step other than 0 ! range(1, 5, 0)
! from 0 to ! range(-1)
! not Nullable ! arraySum([1, NULL])
! range ! arraySum([18446744073709551615, 1])
! NaN ! arrayReverseSort([(nan, 1), (1, 1)])
! needs a condition ! arrayFilter(v -> 'a', [1])
arrayEnumerate(xs), arrayZip(xs, xs), arrayFlatten([[xs], [xs, []]]), arrayFlatten(xs), arrayFirstIndex(x -> x > 1, xs) FROM things
