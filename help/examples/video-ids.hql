-- Finds the v parameter of each URL in a CSV file. In this folder: hivesh -f video-ids.hql
-- ROW FORMAT DELIMITED knows nothing of quotes, and would cut the titles at their commas.
CREATE TEMPORARY TABLE watched (watched_at STRING, title STRING, url STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA LOCAL INPATH 'watched.csv' INTO TABLE watched;

SELECT parse_url(url, 'QUERY', 'v'), title FROM watched;
