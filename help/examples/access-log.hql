-- Reads a web server's log in the combined format. In this folder: hivesh -f access-log.hql
-- Each group of the pattern is a column, and the pattern must match the whole line.
CREATE TEMPORARY TABLE access (
  ip STRING, logged_at STRING, target STRING, status INT, bytes BIGINT, referrer STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES (
  'input.regex' = '(\\S+) \\S+ \\S+ \\[([^\\]]*)\\] "\\S+ (\\S+)[^"]*" (\\d+) (\\S+) "([^"]*)".*');
LOAD DATA LOCAL INPATH 'access.log' INTO TABLE access;

-- What do people search for? A log has no scheme or host, and parse_url needs both.
SELECT reflect('java.net.URLDecoder', 'decode', q, 'UTF-8') AS words, count(*) AS searches
FROM access
LATERAL VIEW parse_url_tuple(concat('http://site', target), 'PATH', 'QUERY:q') parts AS path, q
WHERE path = '/search'
GROUP BY reflect('java.net.URLDecoder', 'decode', q, 'UTF-8')
ORDER BY searches DESC, words;

-- Which other sites send visitors?
SELECT parse_url(referrer, 'HOST') AS site, count(*) AS visits
FROM access
WHERE parse_url(referrer, 'HOST') <> 'shop.example'
GROUP BY parse_url(referrer, 'HOST')
ORDER BY visits DESC, site;
