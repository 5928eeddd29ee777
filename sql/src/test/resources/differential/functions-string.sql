TABLE string_1 AS SELECT arrayJoin(['', 'a', 'Hello, World', '  a b  ', '\t a\n', 'ÀéßΣ ΑΣ', 'éa😀', 'é', 'a%b_c\\d', ' x ', NULL]) AS s
s, length(s), lengthUTF8(s), CHAR_LENGTH(s), empty(s), notEmpty(s), lower(s), upper(s), lowerUTF8(s),
    upperUTF8(s), reverseUTF8(s), hex(s), unhex(hex(s)), base64Encode(s), base64Decode(base64Encode(s)),
    repeat(s, 2), repeat(s, -1) FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT length(s), lengthUTF8(s), CHAR_LENGTH(s), empty(s), notEmpty(s), lower(s), upper(s), lowerUTF8(s),
    upperUTF8(s), reverseUTF8(s), hex(s), unhex(hex(s)), base64Encode(s), base64Decode(base64Encode(s)),
    repeat(s, 2), repeat(s, -1)
* s, concat(s), concat(s, '-', 1, 2.5, [1]), s || s, concatWithSeparator('-', s, 1, s), trimBoth(s), trimLeft(s),
    trimRight(s), trim(s), trimBoth(s, 'a d'), trimLeft(s, ''), trim(LEADING ' ' FROM s) FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT concat(s), concat(s, '-', 1, 2.5, [1]), s || s, concatWithSeparator('-', s, 1, s), trimBoth(s), trimLeft(s),
    trimRight(s), trim(s), trimBoth(s, 'a d'), trimLeft(s, ''), trim(LEADING ' ' FROM s)
s, position(s, 'a'), position(s, ''), position(s, '😀'), position(s, 'a', 2), position(s, '', 2),
    positionUTF8(s, 'a'), positionUTF8(s, ' ', 3), positionCaseInsensitive(s, 'WORLD'),
    positionCaseInsensitive(s, 'É'), positionCaseInsensitiveUTF8(s, 'É'), position('a' IN s), startsWith(s, 'a'),
    startsWith(s, ''), endsWith(s, '😀') FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT position(s, 'a'), position(s, ''), position(s, '😀'), position(s, 'a', 2), position(s, '', 2),
    positionUTF8(s, 'a'), positionUTF8(s, ' ', 3), positionCaseInsensitive(s, 'WORLD'),
    positionCaseInsensitive(s, 'É'), positionCaseInsensitiveUTF8(s, 'É'), position('a' IN s), startsWith(s, 'a'),
    startsWith(s, ''), endsWith(s, '😀')
s, like(s, '%a%'), s LIKE '_', s LIKE '__a_', s LIKE '%\\%%\\_%', s LIKE '%\\\\d', s LIKE '%c\\d',
    notLike(s, 'H%'), ilike(s, 'hello,%'), s ILIKE '%É%', notILike(s, '.'), 'a' LIKE s, 'A' ILIKE s FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT like(s, '%a%'), s LIKE '_', s LIKE '__a_', s LIKE '%\\%%\\_%', s LIKE '%\\\\d', s LIKE '%c\\d',
    notLike(s, 'H%'), ilike(s, 'hello,%'), s ILIKE '%É%', notILike(s, '.'), 'a' LIKE s, 'A' ILIKE s
s, match(s, '^.+$'), match(s, 'a.$'), match(s, ''), match(s, '(?i)WORLD'), extract(s, '\\w+'),
    extract(s, '(\\w)(\\w)'), extract(s, '[(]|\\(|(?:l)+'), extract(s, '(x)|a'), extractAll(s, '\\w'),
    extractAll(s, '(a)|b'), extractAll(s, '\\w*'), extractAll(s, '.') FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT match(s, '^.+$'), match(s, 'a.$'), match(s, ''), match(s, '(?i)WORLD'), extract(s, '\\w+'),
    extract(s, '(\\w)(\\w)'), extract(s, '[(]|\\(|(?:l)+'), extract(s, '(x)|a'), extractAll(s, '\\w'),
    extractAll(s, '(a)|b'), extractAll(s, '\\w*'), extractAll(s, '.')
s, replaceOne(s, 'l', 'é'), replaceOne(s, 'a', ''), replaceOne(s, '', 'x'), replaceAll(s, 'l', 'LL'),
    replace(s, '', 'x'), replaceRegexpOne(s, '(\\w)(\\w)', '\\2\\1\\0\\\\$1'), replaceRegexpAll(s, '.', '-'),
    replaceRegexpAll(s, '^', '>'), replaceRegexpAll(s, '^\\s*|\\s*$', ''), replaceRegexpAll(s, '', 'x'),
    replaceRegexpAll(s, '\\s+', '_') FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT replaceOne(s, 'l', 'é'), replaceOne(s, 'a', ''), replaceOne(s, '', 'x'), replaceAll(s, 'l', 'LL'),
    replace(s, '', 'x'), replaceRegexpOne(s, '(\\w)(\\w)', '\\2\\1\\0\\\\$1'), replaceRegexpAll(s, '.', '-'),
    replaceRegexpAll(s, '^', '>'), replaceRegexpAll(s, '^\\s*|\\s*$', ''), replaceRegexpAll(s, '', 'x'),
    replaceRegexpAll(s, '\\s+', '_')
s, splitByChar(' ', s), splitByChar(' ', s, 2), splitByString(', ', s), splitByString('é', s),
    leftPadUTF8(s, 4, 'é.'), rightPadUTF8(s, 9), leftPad(s, 14, 'ab'), rightPad(s, 14, '') FROM string_1
* WITH 'ÀéßΣ ΑΣ' AS s SELECT splitByChar(' ', s), splitByChar(' ', s, 2), splitByString(', ', s), splitByString('é', s),
    leftPadUTF8(s, 4, 'é.'), rightPadUTF8(s, 9), leftPad(s, 14, 'ab'), rightPad(s, 14, '')

TABLE string_2 AS SELECT arrayJoin(range(-7, 8)) AS n
n, substring('hello', n), substring('hello', n, 2), substring('hello', 2, n), substring('hello', n, -1),
    substring('hello', -3, n), substring('hello', n, n), left('hello', n), right('hello', n) FROM string_2
* WITH -2 AS n SELECT substring('hello', n), substring('hello', n, 2), substring('hello', 2, n), substring('hello', n, -1),
    substring('hello', -3, n), substring('hello', n, n), left('hello', n), right('hello', n)
n, substringUTF8('hél😀o', n), substringUTF8('hél😀o W', n, 2), substringUTF8('hél😀o W', n, -1),
    substringUTF8('hél😀o', -3, n), leftUTF8('hél😀o', n), rightUTF8('hél😀o', n), lpad('abc', abs(n), '12'),
    rpad('abc', abs(n)), hex(n), hex(toInt64(n) * 100) FROM string_2
* WITH -2 AS n SELECT substringUTF8('hél😀o', n), substringUTF8('hél😀o W', n, 2), substringUTF8('hél😀o W', n, -1),
    substringUTF8('hél😀o', -3, n), leftUTF8('hél😀o', n), rightUTF8('hél😀o', n), lpad('abc', abs(n), '12'),
    rpad('abc', abs(n)), hex(n), hex(toInt64(n) * 100)

TABLE string_3 AS SELECT arrayJoin(['éabé', 'abcdef', NULL]) AS s
s, substring(s, 3, 2), substring(s, -2), substr(s, 9), left(s, 2), right(s, -2), leftPad(s, 4),
    rightPad(s, 8, 'é') FROM string_3
* WITH 'abcdef' AS s SELECT substring(s, 3, 2), substring(s, -2), substr(s, 9), left(s, 2), right(s, -2), leftPad(s, 4),
    rightPad(s, 8, 'é')

TABLE string_4 AS SELECT arrayJoin(['', 'https://www.example.com/a/b?q=1#f', 'example.com', 'example.com:80/a', '//a.b/c', 'http://user@host.org',
    'http://u:p@host.org/', 'http://localhost/a', '/a/b', 'a/b//c', 'http://a.b?x=/y', 'http://a.', 'not a.url',
    'svn+ssh://é.fr#x', 'mailto:a@b.c', 'http://1.2.3.4:5', NULL]) AS u
u, domain(u), domainWithoutWWW(u), path(u) FROM string_4
* WITH '/a/b' AS u SELECT domain(u), domainWithoutWWW(u), path(u)

TABLE string_5 AS SELECT arrayJoin([0, 1, 1023, 1024, -1025.5, 1152, 1048575, 1234567890123.0, 1e30, NULL]) AS x
x, formatReadableSize(x), formatReadableQuantity(least(x, 1e17)) FROM string_5
* WITH 1152 AS x SELECT formatReadableSize(x), formatReadableQuantity(least(x, 1e17))

toString(like('ab', concat('a', '%'))), concat(), concat([1], [300]), concat('a', NULL),
    concatWithSeparator('-'), reverse('abc'), reverse([1, 2]), splitByString('', 'abc'), splitByString('', ''),
    hex(18446744073709551615), unhex('961') = '\ta', currentDatabase() != '',
    substring('hello' FROM 2 FOR 9223372036854775807)
= main = demangle('main')
! substringUTF8 counts characters ! substring('é', 1, 1)
! before the start ! substringUTF8('é', -2, 1)
! leftPadUTF8 ! leftPad('é', 1)
! must be from 0 ! leftPad('a', -1)
! reverseUTF8 ! reverse('é')
! into its bytes ! splitByString('', 'é')
! one byte ! splitByChar(', ', 'a')
! ASCII ! trimBoth('é', 'é')
! padding ! base64Decode('YQ')
! not UTF-8 ! base64Decode('/w==')
! not hexadecimal ! unhex('xy')
! backslash ! 'a' LIKE 'a\\'
! write + for * ! replaceRegexpAll('abc', 'b*', '-')
! names no group ! replaceRegexpOne('a', 'a', '\\1')
arrayJoin(['', 'a.b.c', '..', 'é.é', 'aaa']) AS s, substringIndex(s, '.', 2), substringIndex(s, '.', -1), substringIndex(s, '.', 0), substringIndex(s, '.', -9), substringIndex(s, '.', 9), countSubstrings(s, 'aa'), countSubstrings(s, '.'), countSubstrings(s, '')
arrayJoin(['', '100-200', 'a1-']) AS s, regexpExtract(s, '(\\d+)-(\\d+)?', 2), regexpExtract(s, '(\\d+)-'), regexpExtract(s, '\\d', 0), regexpExtract(s, '\\d'), trim(s), ltrim(s), RTRIM(s)
arrayJoin(['', 'q=1', 'a&q=1', '/?q=1', '/?aq=1&q=2#x', '/?a=q=1', '/#q=3', '/?q', '/?q=&q=2', '/?a=1?q=4', '/?q=a?b', '/?a=1#q=5&b', '/?q&q=6']) AS url, extractURLParameter(url, 'q')
! not valid RE2: missing ) ! match(s, '(') FROM things
