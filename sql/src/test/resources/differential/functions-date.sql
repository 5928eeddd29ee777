TABLE date_1 AS SELECT toDateTime(x) AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_1
* WITH toDateTime(1711888496) AS t SELECT toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2)
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_1
* WITH toDateTime(1711888496) AS t SELECT toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t), toStartOfWeek(t, 1),
    toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t), toStartOfFiveMinutes(t),
    toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t), dateTrunc('year', t),
    dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t), dateTrunc('minute', t, 'Asia/Tokyo'),
    dateTrunc('second', t)
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_1
* WITH toDateTime(1711888496) AS t SELECT toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND)
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_1
* WITH toDateTime(1711888496) AS t SELECT addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1)
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_1
* WITH toDateTime(1711888496) AS t SELECT dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t)
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_1
* WITH toDateTime(1711888496) AS t SELECT formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '')

TABLE date_2 AS SELECT toDateTime(x, 'Europe/Berlin') AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_2
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_2
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_2
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_2
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_2
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_2

TABLE date_3 AS SELECT toDateTime(x, 'America/Sao_Paulo') AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_3
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_3
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_3
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_3
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_3
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_3

TABLE date_4 AS SELECT toDateTime(x, 'Australia/Lord_Howe') AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_4
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_4
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_4
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_4
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_4
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_4

TABLE date_5 AS SELECT addMilliseconds(toDateTime64(x, 3, 'Asia/Kathmandu'), 999) AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_5
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_5
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_5
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_5
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_5
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_5

TABLE date_6 AS SELECT addNanoseconds(toDateTime64(x, 9), 999999999) AS t FROM (SELECT arrayJoin([86400 * 400, 951782400, 1609459199, 1609632000, 1711846799, 1711846800, 1711888496, 1729989000, 1735603200,
    1541300400, 1541340000, NULL]) AS x)
t, toYear(t), toQuarter(t), toMonth(t), toDayOfMonth(t), toDayOfWeek(t), toDayOfWeek(t, 3, 'Asia/Tokyo'),
    toDayOfYear(t), toHour(t), toHour(t, 'Asia/Tokyo'), toMinute(t), toSecond(t), toISOWeek(t), toISOYear(t),
    toYYYYMM(t), toYYYYMMDD(t), toYYYYMMDDhhmmss(t), toUnixTimestamp(t), toTimeZone(t, 'Asia/Tokyo'),
    toString(t, 'Asia/Tokyo'), toDate(t), toDate(t, 'Asia/Tokyo'), toDateTime(t), toDateTime64(t, 2) FROM date_6
t, toMonday(t), toStartOfYear(t), toStartOfQuarter(t), toStartOfMonth(t), toStartOfWeek(t),
    toStartOfWeek(t, 1), toStartOfDay(t), toStartOfDay(t, 'Asia/Tokyo'), toStartOfHour(t), toStartOfMinute(t),
    toStartOfFiveMinutes(t), toStartOfTenMinutes(t), toStartOfFifteenMinutes(t), toLastDayOfMonth(t),
    dateTrunc('year', t), dateTrunc('week', t), date_trunc('DAY', t), dateTrunc('hour', t),
    dateTrunc('minute', t, 'Asia/Tokyo'), dateTrunc('second', t) FROM date_6
t, toStartOfInterval(t, INTERVAL 2 YEAR), toStartOfInterval(t, INTERVAL 3 QUARTER),
    toStartOfInterval(t, INTERVAL 7 MONTH), toStartOfInterval(t, INTERVAL 3 WEEK),
    toStartOfInterval(t, INTERVAL 7 DAY), toStartOfInterval(t, INTERVAL 1 HOUR),
    toStartOfInterval(t, INTERVAL 1 DAY), toStartOfInterval(t, INTERVAL 7 MINUTE),
    toStartOfInterval(t, INTERVAL 30 SECOND) FROM date_6
t, addYears(t, 1), addQuarters(t, 1), addMonths(t, -1), addWeeks(t, 2), addDays(t, 1), addHours(t, 25),
    addMinutes(t, -90), addSeconds(t, 1), addMicroseconds(t, 1), subtractYears(t, 1), subtractQuarters(t, 1),
    subtractMonths(t, 1), subtractWeeks(t, 1), subtractDays(t, 2), subtractHours(t, 1), subtractMinutes(t, 1),
    subtractSeconds(t, -1), subtractMilliseconds(t, 1), subtractMicroseconds(t, 1), subtractNanoseconds(t, 1) FROM date_6
t, dateDiff('year', t, addDays(t, 40)), dateDiff('quarter', t, toDate('2024-04-01')),
    dateDiff('month', toDate('2024-04-01'), t), dateDiff('week', t, addDays(t, 1)),
    dateDiff('day', t, addHours(t, 13)), dateDiff('day', t, toDateTime(1711888496), 'Asia/Tokyo'),
    dateDiff('hour', t, addMinutes(t, 100)), dateDiff('hour', toDate('2024-01-01'), t, 'Asia/Kolkata'),
    dateDiff('minute', t, addSeconds(t, 61)), date_diff('ss', t, toDateTime(0)),
    dateDiff('millisecond', toDateTime(5), t) FROM date_6
t,
    formatDateTime(t, '%a %b %c %C %d %D %e %f %F %g %G %h %H %i %I %j %k %l %m %M %n %p %Q %r %R %s %S %t %T %u %V %w %W %y %Y %z %% é'''),
    formatDateTime(t, '%F %T%z', 'America/St_Johns'), formatDateTime(t, '') FROM date_6

TABLE date_7 AS SELECT toDate(x) AS d FROM (SELECT arrayJoin(['2020-02-29', '2021-01-03', '2024-01-31', '2024-03-31', '2024-12-30', NULL]) AS x)
d, YEAR(d), toQuarter(d), MONTH(d), DAY(d), toDayOfWeek(d, 1), toDayOfWeek(d, 2), toDayOfYear(d), toISOWeek(d),
    toISOYear(d), toYYYYMMDD(d), toYYYYMMDDhhmmss(d), toUnixTimestamp(d), toDateTime(d, 'Asia/Tokyo'),
    formatDateTime(d, '%F %T %f %e') FROM date_7
* WITH toDate('2024-03-31') AS d SELECT YEAR(d), toQuarter(d), MONTH(d), DAY(d), toDayOfWeek(d, 1), toDayOfWeek(d, 2), toDayOfYear(d), toISOWeek(d),
    toISOYear(d), toYYYYMMDD(d), toYYYYMMDDhhmmss(d), toUnixTimestamp(d), toDateTime(d, 'Asia/Tokyo'),
    formatDateTime(d, '%F %T %f %e')
d, toMonday(d), toStartOfYear(d), toStartOfMonth(d), toStartOfWeek(d), toStartOfDay(d),
    toStartOfDay(d, 'Asia/Tokyo'), toLastDayOfMonth(d), dateTrunc('quarter', d), dateTrunc('day', d),
    toStartOfInterval(d, INTERVAL 2 WEEK) FROM date_7
* WITH toDate('2024-03-31') AS d SELECT toMonday(d), toStartOfYear(d), toStartOfMonth(d), toStartOfWeek(d), toStartOfDay(d),
    toStartOfDay(d, 'Asia/Tokyo'), toLastDayOfMonth(d), dateTrunc('quarter', d), dateTrunc('day', d),
    toStartOfInterval(d, INTERVAL 2 WEEK)
d, addYears(d, 1), addMonths(d, 1), subtractMonths(d, 1), addDays(d, toDayOfMonth(d)), addHours(d, 1),
    dateDiff('week', d, toDate('2024-04-01')), dateDiff('day', d, toDate('2024-04-01')),
    dateDiff('hour', d, toDate('2024-04-01')) FROM date_7
* WITH toDate('2024-03-31') AS d SELECT addYears(d, 1), addMonths(d, 1), subtractMonths(d, 1), addDays(d, toDayOfMonth(d)), addHours(d, 1),
    dateDiff('week', d, toDate('2024-04-01')), dateDiff('day', d, toDate('2024-04-01')),
    dateDiff('hour', d, toDate('2024-04-01'))

TABLE date_8 AS SELECT toDate32(x) AS d FROM (SELECT arrayJoin(['2020-02-29', '2021-01-03', '2024-01-31', '2024-03-31', '2024-12-30', NULL]) AS x)
d, YEAR(d), toQuarter(d), MONTH(d), DAY(d), toDayOfWeek(d, 1), toDayOfWeek(d, 2), toDayOfYear(d), toISOWeek(d),
    toISOYear(d), toYYYYMMDD(d), toYYYYMMDDhhmmss(d), toUnixTimestamp(d), toDateTime(d, 'Asia/Tokyo'),
    formatDateTime(d, '%F %T %f %e') FROM date_8
d, toMonday(d), toStartOfYear(d), toStartOfMonth(d), toStartOfWeek(d), toStartOfDay(d),
    toStartOfDay(d, 'Asia/Tokyo'), toLastDayOfMonth(d), dateTrunc('quarter', d), dateTrunc('day', d),
    toStartOfInterval(d, INTERVAL 2 WEEK) FROM date_8
d, addYears(d, 1), addMonths(d, 1), subtractMonths(d, 1), addDays(d, toDayOfMonth(d)), addHours(d, 1),
    dateDiff('week', d, toDate('2024-04-01')), dateDiff('day', d, toDate('2024-04-01')),
    dateDiff('hour', d, toDate('2024-04-01')) FROM date_8

TABLE date_9 AS SELECT toDateTime64(x, 9) AS t FROM (SELECT arrayJoin(['1969-12-31 23:59:59', '1950-06-15 10:20:30.5']) AS x)
t, toYear(t), toSecond(t), toDayOfWeek(t), dateTrunc('month', t), dateTrunc('hour', t),
    dateTrunc('nanosecond', t), dateDiff('day', t, toDate('1970-01-02')),
    dateDiff('month', t, toDate('1970-01-02')), formatDateTime(t, '%F %T') FROM date_9
* WITH toDateTime64('1950-06-15 10:20:30.5', 9) AS t SELECT toYear(t), toSecond(t), toDayOfWeek(t), dateTrunc('month', t), dateTrunc('hour', t),
    dateTrunc('nanosecond', t), dateDiff('day', t, toDate('1970-01-02')),
    dateDiff('month', t, toDate('1970-01-02')), formatDateTime(t, '%F %T')

TABLE date_10 AS SELECT toDateTime(x, 'Europe/Berlin') AS t FROM (SELECT arrayJoin([1711846799, 1711846800, 1711888496, 1729989000, 1729992600, 1729996200]) AS x)
toUnixTimestamp(t), toHour(t), toUnixTimestamp(toStartOfHour(t)), toUnixTimestamp(toStartOfFiveMinutes(t)),
    toUnixTimestamp(toStartOfInterval(t, INTERVAL 3 HOUR)), toStartOfInterval(t, INTERVAL 5 HOUR), toStartOfDay(t),
    toStartOfInterval(t, INTERVAL 5 HOUR, 'UTC'), addDays(t, 1), formatDateTime(t, '%T%z') FROM date_10
= 1969-12-01; 1960-03-01 = dateTrunc('month', toDateTime64('1969-12-31 23:59:59.999999999', 9)), toStartOfMonth(toDate32('1960-03-31'))

TABLE date_11 AS SELECT arrayJoin([0, 100, 1700000000, NULL]) AS x
x, fromUnixTimestamp(x), fromUnixTimestamp(toUInt32(x), '%F %T', 'Asia/Tokyo') FROM date_11
* WITH 1700000000 AS x SELECT fromUnixTimestamp(x), fromUnixTimestamp(toUInt32(x), '%F %T', 'Asia/Tokyo')

now() > toDateTime('2025-01-01 00:00:00'), toTypeName(now('Asia/Tokyo')), toTypeName(now64()),
    toDateTime(now64(9)) >= now() - 5, today() - yesterday(), toTypeName(today()), addDays('2024-01-31', 1),
    dateTrunc('millisecond', toDateTime64('2024-01-31 10:20:30.98765', 5))
! must be a DateTime ! toHour(toDate('2024-01-31'))
! skip ! addDays(toDateTime('2024-03-30 02:30:00', 'Europe/Berlin'), 1)
! range ! toUnixTimestamp(toDate32('1960-01-01'))
! a unit ! dateTrunc('eon', now())
! fourth argument ! dateDiff('hour', now(), now('Asia/Tokyo'))
! does not support ! formatDateTime(now(), '%U')
! ends in % ! formatDateTime(now(), '%')
! whole minutes ! toStartOfInterval(now('Asia/Kolkata'), INTERVAL 7 SECOND)
toString(toDateTime(1729987200 + number * 1800, 'Europe/Berlin')) FROM numbers(5)
WITH toDateTime(1729990800, 'Europe/Berlin') AS t SELECT CAST(t AS String), concat('at ', t), toString([t]), toString(toDateTime64(t, 9)), toString(toNullable(t), 'Europe/Paris')
= 2024-10-27 02:00:00+01:00; ['2024-10-27 02:00:00+01:00'] = toDateTime(1729990800, 'Europe/Berlin') AS t, [t]
toDate('2019-12-20') + number AS d, toWeek(d), toWeek(d, 1), week(d, 3), monthName(d) FROM numbers(2600)
date(berlin), toWeek(berlin, 1, 'Asia/Tokyo'), monthName(berlin), toUnixTimestamp64Milli(fine), toUnixTimestamp64Milli(toDateTime64(fine, 9)), timestampDiff('day', day, at) FROM things
fromUnixTimestamp64Milli(toInt64(number * 1700000000123) - 1500), fromUnixTimestamp64Milli(toInt64(number), 'Asia/Tokyo') FROM numbers(3)
! modes 0, 1 and 3 ! toWeek(today(), 2)
