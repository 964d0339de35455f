-- video-ids.hql the quick way, which Hive lacks. In this folder: hivesh -f video-ids-quick.hql
.import watched.csv

SELECT parse_url(url, 'QUERY', 'v'), title FROM watched;
